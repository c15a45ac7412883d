import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import type { FormAction } from '@/lib/domain/form';

export function RebuildForm({ saleId, action }: { saleId: string; action: FormAction<null> }): ReactNode {
  const t = useTranslations('console.audit');
  return (
    <Form action={action} hidden={{ id: saleId }} success={t('rebuilt')} className="flex flex-wrap items-center gap-3">
      <SubmitButton variant="secondary" size="sm">
        {t('rebuild')}
      </SubmitButton>
      <p className="text-muted text-sm">{t('rebuildHint')}</p>
    </Form>
  );
}
