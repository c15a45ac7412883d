import { createHash, randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { sales } from '@/db/schema/sales';

/** A secret seed, and the hash of its text, which is public from the start and binds the merchant to it. */
export function newDrawSeed(): { drawSeed: string; drawSeedHash: string } {
  const drawSeed = randomBytes(32).toString('hex');
  return { drawSeed, drawSeedHash: createHash('sha256').update(drawSeed).digest('hex') };
}

export async function readDrawSeed(db: Db, saleId: string): Promise<string> {
  const [sale] = await db.select({ seed: sales.drawSeed }).from(sales).where(eq(sales.id, saleId));
  if (!sale?.seed) throw new Error(`Sale ${saleId} has no draw`);
  return sale.seed;
}
