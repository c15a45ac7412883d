import { insertMany } from '@/db/insert-many';
import { accounts } from '@/db/schema/accounts';
import { creditBalances, creditEntries } from '@/db/schema/credit';
import { transaction } from '@/db/transaction';
import { now } from '@/lib/platform/clock';
import { newOrderedId } from '@/lib/platform/ids';
import { sessionCookie } from './session';

const BATCH = 2000;

export interface TestShopper {
  id: string;
  email: string;
  cookie: string;
}

type Extras = Pick<typeof accounts.$inferInsert, 'rehearsalId' | 'passwordHash'>;

async function createBatch(count: number, credit: number, currency: string, extras: Extras): Promise<TestShopper[]> {
  const at = now();
  const rows = Array.from({ length: count }, newOrderedId).map((id) => {
    return { ...extras, id, email: `test-${id}@example.com`, kind: 'test' as const, createdAt: at, verifiedAt: at };
  });
  const credited = credit > 0 ? rows.map(({ id }) => ({ accountId: id, currency })) : [];
  const entry = { amount: credit, kind: 'granted', reference: 'test', at } as const;
  const stored = transaction(async (tx) => {
    await insertMany(tx, accounts, rows);
    await insertMany(
      tx,
      creditEntries,
      credited.map((owner) => ({ ...owner, ...entry })),
    );
    await insertMany(
      tx,
      creditBalances,
      credited.map((owner) => ({ ...owner, balance: credit })),
    );
  });
  const signedIn = rows.map(async ({ id, email }) => ({
    id,
    email,
    cookie: await sessionCookie({ id, sessionVersion: 0 }),
  }));
  const [shoppers] = await Promise.all([Promise.all(signedIn), stored]);
  return shoppers;
}

/** Verified accounts with exactly this credit, each given out once it is committed. */
export async function* createTestShoppers(
  count: number,
  credit: number,
  currency: string,
  extras: Extras = {},
): AsyncGenerator<TestShopper> {
  for (let made = 0; made < count; made += BATCH)
    yield* await createBatch(Math.min(BATCH, count - made), credit, currency, extras);
}
