import { mayBuy, type Standing } from '@/lib/accounts/standing';
import { makePass, PASS_LIFETIME_MS } from '@/lib/claims/pass';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { SECOND, toIso } from '@/lib/domain/time';
import { now } from '@/lib/platform/clock';
import { currentShop } from '@/lib/shop/shop';
import { liveSale } from './live-sale';

/** Trades an account's standing for a pass to one sale, in any phase. Claims then need no look at the account. */
export async function issuePass(
  saleId: string,
  account: Standing,
): Promise<Result<{ pass: string; expiresAt: string }, 'not_found' | 'blocked' | 'forbidden'>> {
  const live = await liveSale(saleId);
  if (!live) return refuse('not_found');
  const standing = mayBuy(account);
  if (!standing.ok) return standing;
  if (account.kind !== 'real' && (await currentShop()).mode === 'live') {
    return refuse('forbidden', { reason: 'test_account', message: 'Test accounts cannot buy in a live shop.' });
  }

  const at = now();
  const oldEnoughAt = account.createdAt + live.sale.minAccountAgeSeconds * SECOND;
  if (live.sale.minAccountAgeSeconds > 0 && at < oldEnoughAt) {
    const message = 'This sale is for accounts that are older than this one.';
    return refuse('forbidden', { reason: 'account_too_new', message, retryAfterMs: oldEnoughAt - at });
  }
  const expiresAt = at + PASS_LIFETIME_MS;
  return ok({ pass: makePass(saleId, account.id, expiresAt), expiresAt: toIso(expiresAt) });
}
