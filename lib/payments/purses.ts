import { and, eq, gte, sql } from 'drizzle-orm';
import { escape } from 'mysql2';
import { insertMany } from '@/db/insert-many';
import { oneOf } from '@/db/one-of';
import { creditBalances, creditEntries } from '@/db/schema/credit';
import type { Tx } from '@/db/transaction';
import { groupBy, sumOf } from '@/lib/domain/collections';
import { now } from '@/lib/platform/clock';

interface Spending {
  accountId: string;
  amount: number;
  /** The payment's id. */
  reference: string;
  orderId: string;
}

/** Some accounts' credit in one currency, locked. What is spent is noted, and written in two statements. */
export class Purses {
  private readonly spent: Spending[] = [];

  private constructor(
    private readonly currency: string,
    private readonly balances: Map<string, number>,
  ) {}

  static async lock(tx: Tx, currency: string, accountIds: readonly string[]): Promise<Purses> {
    const rows = await tx
      .select({ accountId: creditBalances.accountId, balance: creditBalances.balance })
      .from(creditBalances, { forceIndex: 'primary' })
      .where(and(oneOf(creditBalances.accountId, accountIds), eq(creditBalances.currency, currency)))
      .for('update');
    return new Purses(currency, new Map(rows.map(({ accountId, balance }) => [accountId, balance])));
  }

  of(accountId: string): number {
    return this.balances.get(accountId) ?? 0;
  }

  spend(spending: Spending): void {
    this.balances.set(spending.accountId, this.of(spending.accountId) - spending.amount);
    if (spending.amount > 0) this.spent.push(spending);
  }

  async write(tx: Tx): Promise<void> {
    if (this.spent.length === 0) return;
    const { currency } = this;
    const byAccount = groupBy(this.spent, ({ accountId }) => accountId);
    const branches = [...byAccount].map(
      ([id, each]) => `when ${escape(id)} then ${sumOf(each, ({ amount }) => amount)}`,
    );
    const amount = sql.raw(`case account_id ${branches.join(' ')} end`);
    const [{ affectedRows }] = await tx
      .update(creditBalances)
      .set({ balance: sql`${creditBalances.balance} - ${amount}` })
      .where(
        and(
          oneOf(creditBalances.accountId, [...byAccount.keys()]),
          eq(creditBalances.currency, currency),
          gte(creditBalances.balance, amount),
        ),
      );
    if (affectedRows !== byAccount.size) throw new Error('More credit was spent than there is');
    const at = now();
    await insertMany(
      tx,
      creditEntries,
      this.spent.map((each) => ({ ...each, amount: -each.amount, currency, kind: 'spent' as const, at })),
    );
  }
}
