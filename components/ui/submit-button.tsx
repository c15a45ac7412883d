'use client';
import type { ReactNode } from 'react';
import { useFormStatus } from 'react-dom';
import { Button, type ButtonProps } from './button';

/** While its form is under way it ignores clicks. It is not disabled, which would drop the keyboard's focus. */
export function SubmitButton({ className = '', ...rest }: Omit<ButtonProps, 'onClick'>): ReactNode {
  const { pending } = useFormStatus();
  return (
    <Button
      type="submit"
      aria-disabled={pending || undefined}
      className={`aria-disabled:animate-pulse aria-disabled:cursor-progress ${className}`}
      onClick={(event) => {
        if (pending) event.preventDefault();
      }}
      {...rest}
    />
  );
}
