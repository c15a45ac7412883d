import { and, eq, gt, isNull, sql } from 'drizzle-orm';
import { db } from '@/db/client';
import { insertMany } from '@/db/insert-many';
import { payReminders } from '@/db/schema/mail';
import { orders } from '@/db/schema/orders';
import { isDuplicateKey, transaction } from '@/db/transaction';
import { now } from '@/lib/platform/clock';
import { enqueueMail } from './outbox';

const BATCH = 500;

/** Queues one reminder for each order that is unpaid halfway to its deadline. Answers whether more are waiting. */
export async function queuePayReminders(): Promise<boolean> {
  const at = sql.param(now(), orders.payBy);
  const halfway = sql`timestampdiff(microsecond, ${orders.createdAt}, ${at}) >= timestampdiff(microsecond, ${at}, ${orders.payBy})`;
  const due = await db()
    .select({ orderId: orders.id, accountId: orders.buyerId, payBy: orders.payBy })
    .from(orders, { forceIndex: 'orders_release' })
    .leftJoin(payReminders, eq(payReminders.orderId, orders.id))
    .where(and(gt(orders.releaseAt, now()), gt(orders.payBy, now()), halfway, isNull(payReminders.orderId)))
    .limit(BATCH);
  if (due.length === 0) return false;
  try {
    await transaction(async (tx) => {
      await insertMany(
        tx,
        payReminders,
        due.map(({ orderId }) => ({ orderId })),
      );
      await enqueueMail(
        tx,
        due.map(({ orderId, accountId, payBy }) => ({
          kind: 'pay_reminder',
          accountId,
          payload: { orderId },
          staleAt: payBy,
        })),
      );
    });
  } catch (error) {
    // Another worker was first with some of them.
    if (isDuplicateKey(error)) return true;
    throw error;
  }
  return due.length === BATCH;
}
