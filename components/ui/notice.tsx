import type { ComponentProps, ReactNode } from 'react';
import { tones, type Tone } from './tone';

export function Notice({ tone = 'info', className = '', ...rest }: ComponentProps<'div'> & { tone?: Tone }): ReactNode {
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={`rounded-control px-4 py-3 text-sm leading-6 ${tones[tone]} ${className}`}
      {...rest}
    />
  );
}
