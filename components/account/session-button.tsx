'use client';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, type ComponentProps, type ReactNode } from 'react';
import { useFormStatus } from 'react-dom';
import { SubmitButton } from '@/components/ui/submit-button';

/** Submits a form that may change who is signed in, and then drops what the browser had fetched for the one before. */
export function SessionButton(props: ComponentProps<typeof SubmitButton>): ReactNode {
  const queries = useQueryClient();
  const { pending } = useFormStatus();
  // A clean-up, since on success the action redirects and this is gone before it hears the answer.
  useEffect(() => (pending ? () => void queries.resetQueries() : undefined), [pending, queries]);
  return <SubmitButton {...props} />;
}
