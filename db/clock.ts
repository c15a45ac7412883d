import { sql } from 'drizzle-orm';
import { setClock } from '@/lib/platform/clock';
import { runLoop } from '@/lib/platform/loop';
import { db } from './client';

/** A reading can be off by half its round trip, so a slower one than this is used only for want of any. */
const TRUSTED_ROUND_TRIP_MS = 50;
let bestRoundTrip = Infinity;

/** Sets this process's clock by MySQL's. */
export async function readLedgerClock(): Promise<void> {
  const sent = performance.now();
  const [rows] = await db().execute(sql`select unix_timestamp(now(6)) * 1000 as time`);
  const roundTrip = performance.now() - sent;
  if (roundTrip > Math.max(TRUSTED_ROUND_TRIP_MS, bestRoundTrip)) return;
  bestRoundTrip = roundTrip;
  setClock(Number((rows as unknown as [{ time: string }])[0].time), sent + roundTrip / 2);
}

/** Resolves after a first try at reading the clock, and keeps reading it until the signal. */
export function followLedgerClock(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    void runLoop({ name: 'clock', everyMs: 5000, run: () => readLedgerClock().finally(resolve) }, signal);
  });
}
