import { and, eq, isNull, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { items, waves } from '@/db/schema/sales';
import type { Tx } from '@/db/transaction';
import type { Instant } from '@/lib/domain/time';

export type Wave = typeof waves.$inferSelect;

/** In order of time. */
export function pendingWaves(db: Db, saleId: string): Promise<Wave[]> {
  return db
    .select()
    .from(waves)
    .where(and(eq(waves.saleId, saleId), isNull(waves.releasedAt)))
    .orderBy(waves.at);
}

export async function changeWave(
  tx: Tx,
  { saleId, at, itemId }: Wave,
  change: { releasedAt: Instant } | { units: number },
): Promise<void> {
  await tx
    .update(waves)
    .set(change)
    .where(and(eq(waves.saleId, saleId), eq(waves.at, at), eq(waves.itemId, itemId)));
}

export async function changeItemUnits(
  tx: Tx,
  itemId: string,
  by: { total: number; unreleased: number },
): Promise<void> {
  await tx
    .update(items)
    .set({ total: sql`${items.total} + ${by.total}`, unreleased: sql`${items.unreleased} + ${by.unreleased}` })
    .where(eq(items.id, itemId));
}
