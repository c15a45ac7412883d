import { useLocale } from 'next-intl';
import type { ReactNode } from 'react';
import { formatMoney } from '@/lib/domain/money';

interface Props {
  /** In minor units. */
  amount: number;
  currency: string;
  className?: string;
}

export function Money({ amount, currency, className = '' }: Props): ReactNode {
  // Node and the browser may know different symbols for a currency.
  return (
    <span className={`whitespace-nowrap tabular-nums ${className}`} suppressHydrationWarning>
      {formatMoney(amount, currency, useLocale())}
    </span>
  );
}
