import type { Locale } from '@/lib/domain/locale';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { config } from '@/lib/platform/config';
import { currentShop } from '@/lib/shop/shop';
import { mailCode, redeemCode } from './codes';
import { countAttempt, forgetPasswordAttempts, type Attempt } from './limits';
import { admitMailboxOwner } from './mailbox-owner';
import { hashPassword } from './password';
import { findByEmail, updateAccount } from './rows';
import type { Standing } from './standing';

type Guess = Attempt & { code: string; locale: Locale };

/** Mails a code that signs in, signs up, or verifies the address of the account that is signed in. */
export async function requestCode(attempt: Attempt, locale: Locale, signedIn: Standing | null): Promise<Result<null>> {
  if (!config().SMTP_URL) return refuse('forbidden', { message: 'Signing in by code needs SMTP_URL to be set.' });
  const allowed = await countAttempt('code', attempt);
  if (!allowed.ok) return allowed;
  const { email } = attempt;
  const row = await findByEmail(email);
  if (!row && (await currentShop()).readOnly) return refuse('read_only');
  const kind = signedIn?.email === email && !signedIn.verified ? 'verification' : 'sign_in_code';
  await mailCode(kind, { email, locale, accountId: row?.id ?? null });
  return ok(null);
}

export async function signInWithCode(guess: Guess, signedIn: Standing | null): Promise<Result<Standing>> {
  const allowed = await countAttempt('guess', guess);
  if (!allowed.ok) return allowed;
  const redeemed = await redeemCode(guess.email, guess.code);
  return redeemed.ok ? admitMailboxOwner(guess.email, guess.locale, signedIn) : redeemed;
}

/** Answers the same whether or not the address has an account. */
export async function requestReset(attempt: Attempt, locale: Locale): Promise<Result<null>> {
  const allowed = await countAttempt('code', attempt);
  if (!allowed.ok) return allowed;
  const row = await findByEmail(attempt.email);
  if (row) await mailCode('password_reset', { email: row.email, locale, accountId: row.id });
  return ok(null);
}

export async function resetPassword(guess: Guess, password: string): Promise<Result<Standing>> {
  const owner = await signInWithCode(guess, null);
  if (!owner.ok) return owner;
  const passwordHash = await hashPassword(password);
  await forgetPasswordAttempts(guess);
  return ok(await updateAccount(owner.value.id, { passwordHash }, { signOut: true }));
}
