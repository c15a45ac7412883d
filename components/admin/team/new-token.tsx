'use client';
import type { ReactNode } from 'react';
import { Input } from '@/components/ui/field';
import { useForm } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';

/** The token that the form around it has just made. */
export function NewToken({ label }: { label: string }): ReactNode {
  const { value } = useForm<string>();
  if (!value) return null;
  return (
    <Notice tone="success" className="basis-full">
      <Input name="" label={label} value={value} readOnly onFocus={(event) => event.currentTarget.select()} />
    </Notice>
  );
}
