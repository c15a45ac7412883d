import { takeDuePayments } from '@/lib/payments/due';
import type { Payment } from '@/lib/payments/payments';
import { providerOf } from '@/lib/payments/providers';
import { now } from '@/lib/platform/clock';
import { forEachSale } from './each-sale';
import { settlePayment } from './settle-payment';

/** Asks the provider about an attempt, and stops the attempt if it is no longer wanted. */
export async function checkPayment(payment: Payment): Promise<void> {
  const provider = providerOf(payment.method);
  const wanted = payment.state === 'open' && now() < payment.endsAt;
  await settlePayment(payment, await (wanted ? provider.confirm(payment) : provider.cancel(payment)));
}

/** This is what makes a lost webhook harmless, and what closes a provider's page when its hold ends. */
export async function checkDuePayments(): Promise<void> {
  await forEachSale(await takeDuePayments(), checkPayment);
}
