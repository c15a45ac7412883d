import { timingSafeEqual } from 'node:crypto';
import { and, eq, gt, lt, sql } from 'drizzle-orm';
import { db } from '@/db/client';
import { mailedCodes } from '@/db/schema/accounts';
import { transaction } from '@/db/transaction';
import type { Locale } from '@/lib/domain/locale';
import { invalid, ok, type Result } from '@/lib/domain/result';
import { MINUTE } from '@/lib/domain/time';
import { CODE_MINUTES, codeFrom } from '@/lib/mail/code';
import { enqueueMail, type CodeMailKind } from '@/lib/mail/outbox';
import { now } from '@/lib/platform/clock';
import { newId } from '@/lib/platform/ids';
import type { Loop } from '@/lib/platform/loop';

const MAX_GUESSES = 5;

/** Mails a code. While the last one still works it is sent again, so that in a rush either mail will do. */
export async function mailCode(
  kind: CodeMailKind,
  to: { email: string; locale: Locale; accountId: string | null },
): Promise<void> {
  const { email, locale, accountId } = to;
  const expiresAt = now() + CODE_MINUTES * MINUTE;
  const fresh = { email, seed: newId(), guesses: 0, expiresAt };
  await transaction(async (tx) => {
    await tx.insert(mailedCodes).values(fresh).onDuplicateKeyUpdate({ set: { email } });
    const [last = fresh] = await tx.select().from(mailedCodes).where(eq(mailedCodes.email, email));
    const code = last.expiresAt > now() && last.guesses < MAX_GUESSES ? { ...last, expiresAt } : fresh;
    if (last.seed !== fresh.seed) await tx.update(mailedCodes).set(code).where(eq(mailedCodes.email, email));
    await enqueueMail(tx, [{ kind, accountId, payload: { email, locale, seed: code.seed }, staleAt: expiresAt }]);
  });
}

/** Spends one guess and, if it is right, the code. `typed` is six digits. */
export function redeemCode(email: string, typed: string): Promise<Result<null, 'invalid'>> {
  const own = eq(mailedCodes.email, email);
  return transaction(async (tx) => {
    const [live] = await tx
      .select()
      .from(mailedCodes)
      .where(and(own, gt(mailedCodes.expiresAt, now()), lt(mailedCodes.guesses, MAX_GUESSES)))
      .for('update');
    if (!live) return invalid('code', 'ask for a new one', 'code_expired');
    if (timingSafeEqual(Buffer.from(codeFrom(live.seed)), Buffer.from(typed))) {
      await tx.delete(mailedCodes).where(own);
      return ok(null);
    }
    await tx
      .update(mailedCodes)
      .set({ guesses: sql`${mailedCodes.guesses} + 1` })
      .where(own);
    return invalid('code', 'is not the one that was mailed', 'wrong_code');
  });
}

const SWEEP_BATCH = 1000;

export const expiredCodesLoop: Loop = {
  name: 'expired codes',
  everyMs: MINUTE,
  async run() {
    const [{ affectedRows }] = await db()
      .delete(mailedCodes)
      .where(lt(mailedCodes.expiresAt, now()))
      .limit(SWEEP_BATCH);
    return affectedRows === SWEEP_BATCH;
  },
};
