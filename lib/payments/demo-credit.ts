import { eq, sql } from 'drizzle-orm';
import { oneOf } from '@/db/one-of';
import { creditBalances, creditEntries } from '@/db/schema/credit';
import type { Tx } from '@/db/transaction';
import { takeCredit } from './credit';

/** Demo credit counts as spent first, so that what an admin has granted stays. */
export async function withdrawDemoCredit(tx: Tx): Promise<void> {
  const { accountId, currency, amount, kind } = creditEntries;
  const holders = await tx.selectDistinct({ accountId }).from(creditEntries).where(eq(kind, 'demo'));
  const ids = holders.map((holder) => holder.accountId);
  await tx.select().from(creditBalances).where(oneOf(creditBalances.accountId, ids)).for('update');
  const unspent = await tx
    .select({ accountId, currency, amount: sql`sum(if(${kind} = 'granted', 0, ${amount}))`.mapWith(Number) })
    .from(creditEntries)
    .where(oneOf(accountId, ids))
    .groupBy(accountId, currency);
  for (const entry of unspent.filter((each) => each.amount > 0)) {
    await takeCredit(tx, { ...entry, kind: 'demo', reference: `withdrawn:${entry.currency}` });
  }
}
