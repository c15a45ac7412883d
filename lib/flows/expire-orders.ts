import { db } from '@/db/client';
import { groupBy } from '@/lib/domain/collections';
import { enqueueMail } from '@/lib/mail/outbox';
import { lapsedOrders, lockOrders } from '@/lib/orders/orders';
import { now } from '@/lib/platform/clock';
import { forEachSale } from './each-sale';
import { endOrders } from './end-orders';
import type { SaleLedger } from './sale-ledger';
import { saleTransaction } from './sale-transaction';

const BATCH = 1000;

async function expire(ledger: SaleLedger, orderIds: string[]): Promise<void> {
  const locked = await lockOrders(ledger.tx, orderIds);
  // Some may have been paid since they were found.
  const lapsed = locked.filter(({ releaseAt }) => releaseAt !== null && releaseAt <= ledger.at);
  if (lapsed.length === 0) return;
  await endOrders(ledger, lapsed, { end: 'expired', reason: 'not_paid' });
  await enqueueMail(
    ledger.tx,
    lapsed.map(({ id, buyerId }) => ({ kind: 'expired', accountId: buyerId, payload: { orderId: id } })),
  );
}

/** Ends a batch of the orders whose time is up, and answers whether there may be more. */
export async function expireOrders(): Promise<boolean> {
  const found = await lapsedOrders(db(), now(), BATCH);
  await forEachSale(
    groupBy(found, (order) => order.saleId),
    ([saleId, orders]) =>
      saleTransaction(saleId, (ledger) =>
        expire(
          ledger,
          orders.map((order) => order.id),
        ),
      ),
  );
  return found.length === BATCH;
}
