import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Input, Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import type { FormAction } from '@/lib/domain/form';
import { localeNames, locales, type Locale } from '@/lib/domain/locale';

export function ProfileCard({ name, locale, save }: { name: string; locale: Locale; save: FormAction }): ReactNode {
  const t = useTranslations('account.profile');
  return (
    <Card title={t('title')}>
      <Form action={save} success={t('saved')} className="grid gap-4 sm:grid-cols-2">
        <Input name="name" label={t('name')} defaultValue={name} autoComplete="name" optional />
        <Select name="locale" label={t('language')} hint={t('languageHint')} defaultValue={locale}>
          {locales.map((each) => (
            <option key={each} value={each} lang={each}>
              {localeNames[each]}
            </option>
          ))}
        </Select>
        <SubmitButton variant="secondary" className="justify-self-start">
          {t('save')}
        </SubmitButton>
      </Form>
    </Card>
  );
}
