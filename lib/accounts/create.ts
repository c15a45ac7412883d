import { accounts } from '@/db/schema/accounts';
import { shop } from '@/db/schema/shop';
import { isDuplicateKey, transaction } from '@/db/transaction';
import { defaultLocale } from '@/lib/domain/locale';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { addCredit } from '@/lib/payments/credit';
import { now } from '@/lib/platform/clock';
import { newId } from '@/lib/platform/ids';
import { currentShop } from '@/lib/shop/shop';
import { hashPassword } from './password';
import type { Standing } from './standing';

/** In minor units of the shop's currency. */
const DEMO_CREDIT = 100_000;

export const emailTaken = refuse('conflict', { field: 'email', reason: 'email_taken' });

interface NewAccount extends Partial<Pick<Standing, 'role' | 'kind' | 'locale' | 'verified'>> {
  email: string;
  name?: string;
  password?: string;
}

/** Makes an account, with credit to try things while the shop is a demo. Limits and read-only mode are the caller's. */
export async function createAccount(input: NewAccount): Promise<Result<Standing, 'conflict'>> {
  const { name, password, role = 'shopper', kind = 'real', locale = defaultLocale, verified = false } = input;
  const { mode, currency } = await currentShop();
  const passwordHash = password === undefined ? null : await hashPassword(password);
  const account = {
    id: newId(),
    email: input.email.toLowerCase(),
    role,
    kind,
    locale,
    sessionVersion: 0,
    createdAt: now(),
  };
  try {
    await transaction(async (tx) => {
      // Under the lock that going live takes, or demo credit could be given just after it was taken back.
      const [locked] = mode === 'demo' ? await tx.select({ mode: shop.mode }).from(shop).for('update') : [];
      await tx.insert(accounts).values({ ...account, name, passwordHash, verifiedAt: verified ? now() : null });
      if (locked?.mode !== 'demo') return;
      await addCredit(tx, { accountId: account.id, currency, amount: DEMO_CREDIT, kind: 'demo', reference: 'welcome' });
    });
  } catch (error) {
    if (isDuplicateKey(error)) return emailTaken;
    throw error;
  }
  return ok({ ...account, verified, blocked: false });
}
