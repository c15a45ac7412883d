import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';

/** A card of fields, which are locked if there is a `reason`. Buttons that would change it go, too. */
export function Lockable({
  title,
  reason,
  children,
}: {
  title: string;
  reason: string | false;
  children: ReactNode;
}): ReactNode {
  return (
    <Card title={title}>
      {reason && (
        <Notice tone="neutral" role="note" className="mb-4">
          {reason}
        </Notice>
      )}
      <fieldset
        aria-label={title}
        disabled={Boolean(reason)}
        className="grid min-w-0 grid-cols-1 gap-4 [&:disabled_button]:hidden"
      >
        {children}
      </fieldset>
    </Card>
  );
}
