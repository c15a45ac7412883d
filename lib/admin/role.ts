import { and, eq, isNull } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { accounts } from '@/db/schema/accounts';
import type { Actor } from './actor';

export const isAdmin = and(eq(accounts.role, 'admin'), isNull(accounts.blockedAt), isNull(accounts.deletedAt));

/** The one check of the role. It asks MySQL each time, so that a demotion counts from the next request. */
export async function findAdmin(db: Db, accountId: string): Promise<Actor | null> {
  const [admin] = await db
    .select({ email: accounts.email })
    .from(accounts)
    .where(and(eq(accounts.id, accountId), isAdmin));
  return admin ? { kind: 'admin', name: admin.email, accountId } : null;
}
