import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';

export function PaymentWarning(): ReactNode {
  const t = useTranslations('console.controls');
  return (
    <Notice tone="warning">
      {t('nobodyCouldPay')}{' '}
      <Link href="/admin/settings" target="_blank" className="font-medium underline underline-offset-4">
        {t('setUpPayment')}
      </Link>
    </Notice>
  );
}
