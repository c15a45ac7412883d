import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { hash, verify } from '@node-rs/argon2';
import pLimit from 'p-limit';
import { unavailable } from '@/lib/platform/faults';
import { shared } from '@/lib/platform/shared';

// The library's algorithm is argon2id unless told otherwise.
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };
const MAX_WAITING = 500;

// Half the cores at most, so that claims keep the rest, and never all four threads of Node's pool.
const queue = shared('password-queue', () => pLimit(Math.min(Math.ceil(availableParallelism() / 2), 3)));

function queued<Value>(work: () => Promise<Value>): Promise<Value> {
  return queue().pendingCount < MAX_WAITING ? queue()(work) : Promise.reject(unavailable('Password hashing'));
}

// Keyboards differ in how they compose the same letter.
const normalised = (password: string): string => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return queued(() => hash(normalised(password), COST));
}

/** Takes as long without a hash as with one, so that the time does not tell which addresses have accounts. */
export async function passwordMatches(passwordHash: string | null, password: string): Promise<boolean> {
  if (passwordHash) return queued(() => verify(passwordHash, normalised(password)));
  await hashPassword(password);
  return false;
}

export function newPassword(): string {
  return randomBytes(15).toString('base64url');
}
