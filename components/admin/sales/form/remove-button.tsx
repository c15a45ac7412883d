import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';

/** Ends a row of fields, level with their controls. */
export function RemoveButton({ label, ...rest }: ButtonProps & { label: string }): ReactNode {
  return (
    <Button
      variant="quiet"
      size="sm"
      aria-label={label}
      title={label}
      className="mt-7.5 self-start sm:mt-6.5"
      {...rest}
    >
      ×
    </Button>
  );
}
