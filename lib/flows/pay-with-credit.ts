import { ok, refuse, type Result } from '@/lib/domain/result';
import type { Delivery } from '@/lib/orders/delivery';
import type { Order } from '@/lib/orders/orders';
import { lacksUnits, whyNotPayable } from '@/lib/orders/payable';
import { takeCredit } from '@/lib/payments/credit';
import { insertPayment } from '@/lib/payments/payments';
import { now } from '@/lib/platform/clock';
import { newOrderedId } from '@/lib/platform/ids';
import { markPaid } from './mark-paid';
import { orderTransaction } from './order-transaction';
import { takeUnits } from './take-units';

export function isPaid({ state }: Order): boolean {
  return state === 'paid' || state === 'shipped';
}

/** Takes the money, and the units if the order has none, in one transaction. */
export function payWithCredit(seen: Order, delivery: Delivery): Promise<Result<Order>> {
  return orderTransaction(seen, lacksUnits, async (tx, order, ledger): Promise<Result<Order>> => {
    if (isPaid(order)) return ok(order);
    const refusal = whyNotPayable(order);
    if (refusal) return refusal;
    const stock = lacksUnits(order) ? ledger : undefined;
    if (stock && stock.stock.of(order.itemId).available < order.quantity) return refuse('sold_out');

    const [id, at] = [newOrderedId(), now()];
    const money = { orderId: order.id, amount: delivery.total, currency: order.currency };
    if (!(await takeCredit(tx, { ...money, accountId: order.buyerId, kind: 'spent', reference: id }))) {
      return refuse('insufficient_credit');
    }
    const taken = stock ? await takeUnits(stock, order) : ok(order);
    if (!taken.ok) throw new Error('Units that were free under the lock are gone');
    const payment = { ...money, id, method: 'credit', state: 'received' } as const;
    await insertPayment(tx, { ...payment, createdAt: at, endsAt: at, receivedAt: at });
    return ok(await markPaid(tx, taken.value, payment, delivery));
  });
}
