import { timingSafeEqual } from 'node:crypto';
import { secretFor } from '@/lib/platform/secret';

/** What lets a generator, and nobody else, sign up newcomers to its rehearsal. */
export function rehearsalKey(id: string): string {
  return secretFor(`rehearsal ${id}`).toString('base64url');
}

export function isRehearsalKey(id: string, key: string): boolean {
  const [right, given] = [Buffer.from(rehearsalKey(id)), Buffer.from(key)];
  return right.length === given.length && timingSafeEqual(right, given);
}
