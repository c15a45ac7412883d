import { readLedgerClock } from '@/db/clock';
import { migrate } from '@/db/migrate';
import { checkDatabase, checkRedis } from './checks';
import { joinInstances } from './presence';

/** What every command that reads or writes the ledger does first. */
export async function prepareLedger(): Promise<void> {
  await checkDatabase();
  await migrate();
  await readLedgerClock();
}

/** What every process that stays running does first. */
export async function prepareInstance(signal: AbortSignal): Promise<void> {
  await checkRedis();
  await prepareLedger();
  await joinInstances(signal);
}
