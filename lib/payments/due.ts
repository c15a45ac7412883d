import { and, eq, gt, lte } from 'drizzle-orm';
import { db } from '@/db/client';
import { payments, refunds } from '@/db/schema/payments';
import { DAY, HOUR, MINUTE, SECOND, type Instant } from '@/lib/domain/time';
import { now } from '@/lib/platform/clock';
import type { Payment } from './payments';
import type { Refund } from './refunds';

/** How long an ending hold waits for its provider's word. */
export const PATIENCE = 60 * SECOND;
/** The calls to a provider that one loop has under way at once. */
const BATCH = 10;
/** After this long without a word on an ended attempt, only a webhook is listened to. */
const GIVE_UP = 30 * DAY;

/** The longer a provider has had nothing to say, the less often it is asked. */
function backOff(since: Instant, least: number, most: number): Instant {
  return now() + Math.min(Math.max(Math.floor((now() - since) / 2), least), most);
}

export function nextCheck({ createdAt, endsAt }: Pick<Payment, 'createdAt' | 'endsAt'>): Instant | null {
  if (now() < endsAt) return Math.min(backOff(createdAt, 10 * SECOND, MINUTE), endsAt);
  return now() < endsAt + GIVE_UP ? backOff(endsAt, 2 * SECOND, HOUR) : null;
}

/** Moving a row's time on, by compare-and-set, both keeps other workers off it and brings it back if this one dies. */
async function lease<Row extends Payment | Refund>(
  table: typeof payments | typeof refunds,
  rows: Row[],
  next: (row: Row) => Instant | null,
): Promise<Row[]> {
  const leased: Row[] = [];
  for (const row of rows) {
    const [{ affectedRows }] = await db()
      .update(table)
      .set({ dueAt: next(row) })
      .where(and(eq(table.id, row.id), eq(table.dueAt, row.dueAt as Instant)));
    if (affectedRows === 1) leased.push(row);
  }
  return leased;
}

/** Attempts that have ended come first: units wait on their answer, while the others are asked only as a precaution. */
export async function takeDuePayments(): Promise<{ taken: Payment[]; more: boolean }> {
  const at = now();
  const due = await db()
    .select()
    .from(payments)
    .where(lte(payments.dueAt, at))
    .orderBy(gt(payments.endsAt, at), payments.dueAt)
    .limit(BATCH);
  return { taken: await lease(payments, due, nextCheck), more: due.length === BATCH };
}

export async function takeDueRefunds(): Promise<Refund[]> {
  const due = await db().select().from(refunds).where(lte(refunds.dueAt, now())).orderBy(refunds.dueAt).limit(BATCH);
  return lease(refunds, due, ({ createdAt }) => backOff(createdAt, 2 * SECOND, HOUR));
}
