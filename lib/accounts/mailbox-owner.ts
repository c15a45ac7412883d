import { and, eq, isNull, sql } from 'drizzle-orm';
import { accounts, savedAddresses } from '@/db/schema/accounts';
import { transaction } from '@/db/transaction';
import type { Locale } from '@/lib/domain/locale';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { now } from '@/lib/platform/clock';
import { currentShop } from '@/lib/shop/shop';
import { createAccount } from './create';
import { findByEmail, readAccount, updateAccount } from './rows';
import { forgetStanding, toStanding, type Standing } from './standing';

/** Anyone can sign up with another's address, so nothing that was set before the proof may outlive it. */
function verifyAndEvict(id: string, locale: Locale): Promise<void> {
  return transaction(async (tx) => {
    const [{ affectedRows }] = await tx
      .update(accounts)
      .set({
        verifiedAt: now(),
        passwordHash: null,
        name: '',
        locale,
        sessionVersion: sql`${accounts.sessionVersion} + 1`,
      })
      .where(and(eq(accounts.id, id), isNull(accounts.verifiedAt)));
    if (affectedRows > 0) await tx.delete(savedAddresses).where(eq(savedAddresses.accountId, id));
  });
}

/**
 * The account, made if need be and verified, of someone who has just proved that they read an address's mail.
 * If they are also signed in to it they set its password themselves, and keep it.
 */
export async function admitMailboxOwner(
  email: string,
  locale: Locale,
  signedIn: Standing | null,
): Promise<Result<Standing>> {
  const row = await findByEmail(email);
  if (!row) {
    if ((await currentShop()).readOnly) return refuse('read_only');
    const created = await createAccount({ email, locale, verified: true });
    return created.ok ? created : admitMailboxOwner(email, locale, signedIn);
  }
  if (row.verifiedAt !== null) return ok(toStanding(row));
  if (signedIn?.id === row.id) return ok(await updateAccount(row.id, { verifiedAt: now() }, { signOut: true }));
  await verifyAndEvict(row.id, locale);
  await forgetStanding(row.id);
  return ok(toStanding(await readAccount(row.id)));
}
