'use client';
import type { ComponentProps, ReactNode } from 'react';
import { Input } from '@/components/ui/field';
import { useValues } from './values';
import { WhichTime } from './which-time';

export function TimeField({ className = '', ...props }: ComponentProps<typeof Input>): ReactNode {
  return (
    <fieldset disabled={props.disabled} role="none" className={`grid min-w-0 content-start gap-1 ${className}`}>
      <Input
        type="datetime-local"
        step="any"
        max="9998-12-31T23:59"
        defaultValue={useValues()[props.name]}
        {...props}
      />
      <WhichTime of={props.name} />
    </fieldset>
  );
}
