import { createHash, randomBytes } from 'node:crypto';

/** A secret seed, and the hash of its text, which is public from the start and binds the merchant to it. */
export function newDrawSeed(): { drawSeed: string; drawSeedHash: string } {
  const drawSeed = randomBytes(32).toString('hex');
  return { drawSeed, drawSeedHash: createHash('sha256').update(drawSeed).digest('hex') };
}
