import { and, eq, isNull, sql } from 'drizzle-orm';
import { db } from '@/db/client';
import { accounts } from '@/db/schema/accounts';
import { forgetStanding, toStanding, type Standing } from './standing';

export type AccountRow = typeof accounts.$inferSelect;

export async function findByEmail(email: string): Promise<AccountRow | undefined> {
  const [row] = await db()
    .select()
    .from(accounts)
    .where(and(eq(accounts.email, email), isNull(accounts.deletedAt)));
  return row;
}

export async function readAccount(id: string): Promise<AccountRow> {
  const [row] = await db().select().from(accounts).where(eq(accounts.id, id));
  if (!row) throw new Error(`There is no account ${id}`);
  return row;
}

/** With `signOut`, every session that the account has so far ends. */
export async function updateAccount(
  id: string,
  changes: Partial<AccountRow>,
  { signOut = false } = {},
): Promise<Standing> {
  await db()
    .update(accounts)
    .set({ ...changes, sessionVersion: sql`${accounts.sessionVersion} + ${Number(signOut)}` })
    .where(and(eq(accounts.id, id), isNull(accounts.deletedAt)));
  await forgetStanding(id);
  return toStanding(await readAccount(id));
}
