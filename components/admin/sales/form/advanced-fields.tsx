'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { useForm } from '@/components/ui/form';
import { NumberField, useValues } from './values';

const names = [
  'admissionFactor',
  'segments',
  'standbyHoldSeconds',
  'lapseLimit',
  'cancelLimit',
  'minAccountAgeSeconds',
] as const;
type Name = (typeof names)[number];

interface Props {
  published: boolean;
  locked: boolean;
  closed: boolean;
}

export function AdvancedFields({ published, locked, closed }: Props): ReactNode {
  const t = useTranslations('saleForm');
  const { refusal } = useForm();
  const challenge = Boolean(useValues().challenge);
  const field = (name: Name, disabled: boolean): Parameters<typeof NumberField>[0] => ({
    name,
    label: t(`advanced.${name}`),
    hint: disabled ? t(closed ? 'locked.closed' : 'locked.rule') : t(`advanced.${name}Hint`),
    disabled,
  });
  return (
    <details
      open={names.some((name) => name === refusal?.field)}
      className="rounded-card border-line bg-surface border"
    >
      <summary className="rounded-card cursor-pointer p-5 text-lg font-semibold tracking-tight sm:px-6">
        {t('advanced.title')}
      </summary>
      <div className="grid gap-4 px-5 pb-5 sm:px-6 sm:pb-6 md:grid-cols-2">
        <NumberField {...field('admissionFactor', closed)} inputMode="decimal" />
        <NumberField
          {...field('segments', locked)}
          {...(published && { readOnly: true, hint: t('reasons.segments_fixed') })}
        />
        <NumberField {...field('standbyHoldSeconds', locked)} inputMode="decimal" optional />
        <NumberField {...field('lapseLimit', locked)} />
        <NumberField {...field('cancelLimit', locked)} />
        <NumberField {...field('minAccountAgeSeconds', closed)} inputMode="decimal" />
        <Checkbox
          name="challenge"
          label={t('advanced.challenge')}
          hint={t('advanced.challengeHint')}
          defaultChecked={challenge}
          disabled={closed}
          className="col-span-full"
        />
      </div>
    </details>
  );
}
