import { randomUUID } from 'node:crypto';
import { db } from '@/db/client';
import { orders } from '@/db/schema/orders';
import { MINUTE } from '@/lib/domain/time';
import { findOrder } from '@/lib/orders/orders';
import { now } from '@/lib/platform/clock';
import { newId } from '@/lib/platform/ids';

/** An order's row without the stock behind it, for tests of what only reads orders. */
export async function orderRow(sale, buyerId, fields = {}) {
  const [{ id: itemId, price }] = sale.items;
  const { state = 'unpaid', payBy = now() + 30 * MINUTE } = fields;
  const id = newId();
  const units = { quantity: 1, unitsTaken: 0, allocation: [] };
  const money = { unitPrice: price, shippingFee: 0, total: price, currency: sale.currency };
  const times = { createdAt: now(), payBy, releaseAt: state === 'unpaid' ? payBy : null };
  await db()
    .insert(orders)
    .values({
      id,
      saleId: sale.id,
      itemId,
      buyerId,
      claimId: randomUUID(),
      source: 'claim',
      state,
      ...units,
      ...money,
      ...times,
      ...fields,
    });
  return findOrder(db(), id);
}
