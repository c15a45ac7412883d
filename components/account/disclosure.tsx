'use client';
import { useEffect, useRef, type ReactNode } from 'react';
import { useForm } from '@/components/ui/form';

/** Folds a form's fields away until they are wanted. They stay open after a refusal, and close on success. */
export function Disclosure({ summary, children }: { summary: string; children: ReactNode }): ReactNode {
  const form = useForm();
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (form.done) details.current?.removeAttribute('open');
  }, [form]);
  // Without JavaScript a refusal is a new page. With it, the element may have been opened before React took over.
  return (
    <details ref={details} open={form.refusal ? true : undefined} suppressHydrationWarning>
      <summary className="cursor-pointer py-1 text-sm font-semibold">{summary}</summary>
      <div className="mt-4 grid gap-4">{children}</div>
    </details>
  );
}
