'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useHydrated } from '@/components/ui/use-hydrated';

export function ChooseAll(): ReactNode {
  const t = useTranslations('adminOrders');
  return (
    <input
      type="checkbox"
      aria-label={t('chooseAll')}
      disabled={!useHydrated()}
      className="block size-5"
      onChange={({ currentTarget: { form, checked } }) => {
        for (const box of form?.querySelectorAll<HTMLInputElement>('[name=order]') ?? []) box.checked = checked;
      }}
    />
  );
}
