import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Disclosure } from '@/components/account/disclosure';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import type { FormAction } from '@/lib/domain/form';
import { useOrderReasons } from './use-order-reasons';

export function CancelOrder({ orderId, cancel }: { orderId: string; cancel: FormAction }): ReactNode {
  const t = useTranslations('order.cancel');
  return (
    <Form action={cancel} hidden={{ order: orderId }} reasons={useOrderReasons()} className="grid gap-4 px-5 sm:px-6">
      <Disclosure summary={t('summary')}>
        <p className="text-muted text-sm">{t('text')}</p>
        <SubmitButton variant="danger" className="justify-self-start">
          {t('confirm')}
        </SubmitButton>
      </Disclosure>
    </Form>
  );
}
