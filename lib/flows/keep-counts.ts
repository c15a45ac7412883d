import { db } from '@/db/client';
import { now } from '@/lib/platform/clock';
import { keepRushCounts } from '@/lib/reports/rush-counts';
import { activeSales } from '@/lib/sales/active-sales';

/** Copies the door's counts to the ledger as sales go on, so that losing Redis costs the report little. */
export async function keepCounts(): Promise<void> {
  for (const { id } of await activeSales(db(), now())) await keepRushCounts(id);
}
