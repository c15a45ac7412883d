import type { Tx } from '@/db/transaction';
import { enqueueMail } from '@/lib/mail/outbox';
import { moveOrders, type Order, type OrderPatch } from '@/lib/orders/orders';
import { closePayments, type Payment } from '@/lib/payments/payments';
import { now } from '@/lib/platform/clock';

/** For a locked order that has its units, and whose money has come. Any other attempt to pay it is closed. */
export async function markPaid(
  tx: Tx,
  order: Order,
  { id, method }: Pick<Payment, 'id' | 'method'>,
  patch?: OrderPatch,
): Promise<Order> {
  if (order.paymentId !== id) await closePayments(tx, [order]);
  const [paid] = await moveOrders(tx, [order], 'paid', { ...patch, method, paymentId: id, paidAt: now() }, { method });
  await enqueueMail(tx, [{ kind: 'paid', accountId: order.buyerId, payload: { orderId: order.id } }]);
  return paid as Order;
}
