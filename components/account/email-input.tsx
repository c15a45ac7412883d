import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Input } from '@/components/ui/field';

export function EmailInput({ defaultValue }: { defaultValue?: string }): ReactNode {
  const t = useTranslations('codeSignIn');
  return (
    <Input
      name="email"
      type="email"
      label={t('email')}
      autoComplete="email"
      maxLength={254}
      defaultValue={defaultValue}
      required
    />
  );
}
