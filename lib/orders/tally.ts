import { eq, min, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { oneOf } from '@/db/one-of';
import { orders } from '@/db/schema/orders';
import { groupBy, sumOf } from '@/lib/domain/collections';
import type { ItemTally } from '@/lib/domain/stock';

/** Units sold and the next lapse, by item, read from an index alone but for one row an item. */
export async function tallyOrders(db: Db, saleId: string): Promise<Record<string, ItemTally>> {
  const groups = await db
    .select({
      itemId: orders.itemId,
      state: orders.state,
      units: sql`sum(${orders.unitsTaken})`.mapWith(Number),
      first: min(orders.number),
    })
    .from(orders, { forceIndex: 'orders_tally' })
    .where(eq(orders.saleId, saleId))
    .groupBy(orders.state, orders.itemId);

  const firstUnpaid = groups.flatMap(({ state, first }) => (state === 'unpaid' && first !== null ? [first] : []));
  const oldest = await db
    .select({ itemId: orders.itemId, payBy: orders.payBy })
    .from(orders)
    .where(oneOf(orders.number, firstUnpaid));

  return Object.fromEntries(
    [...groupBy(groups, (group) => group.itemId)].map(([itemId, ofItem]) => [
      itemId,
      {
        sold: sumOf(ofItem, ({ state, units }) => (state === 'unpaid' ? 0 : units)),
        nextLapseAt: oldest.find((order) => order.itemId === itemId)?.payBy ?? null,
      },
    ]),
  );
}
