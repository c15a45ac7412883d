import { db } from '@/db/client';
import type { Order } from '@/lib/orders/orders';
import { takeDuePayments } from '@/lib/payments/due';
import { findPayment, type Payment } from '@/lib/payments/payments';
import { providerOf } from '@/lib/payments/providers';
import { now } from '@/lib/platform/clock';
import { log } from '@/lib/platform/log';
import { limiter } from '@/lib/traffic/limiter';
import { forEachSale } from './each-sale';
import { settlePayment } from './settle-payment';

// Reloading a page must not use up the provider's rate limit.
const returns = limiter('payment-returns', { tries: 5, seconds: 60 });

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

/** A buyer back from a provider's page need not wait for its webhook. Their coming back proves nothing by itself. */
export async function checkOnReturn({ id, paymentId, paidAt }: Order): Promise<void> {
  const payment = paidAt === null ? await findPayment(db(), paymentId) : null;
  if (!payment?.dueAt || !(await returns.take(id)).ok) return;
  await checkPayment(payment).catch((err: unknown) => log().warn({ err, orderId: id }, 'a provider did not answer'));
}
