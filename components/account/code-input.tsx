import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Input } from '@/components/ui/field';

export function CodeInput({ hint, autoFocus }: { hint?: string; autoFocus?: boolean }): ReactNode {
  const t = useTranslations('codeSignIn');
  return (
    <Input
      name="code"
      label={t('code')}
      hint={hint}
      inputMode="numeric"
      autoComplete="one-time-code"
      autoFocus={autoFocus}
      className="[&_input]:text-xl [&_input]:font-semibold [&_input]:tracking-[0.3em] [&_input]:tabular-nums"
      required
    />
  );
}
