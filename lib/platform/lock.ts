import { setTimeout as sleep } from 'node:timers/promises';
import { newId } from './ids';
import { readLua } from './lua';
import { defineScript, redisKey } from './redis';

const lock = defineScript('lock', readLua(import.meta.url, 'lock.lua'));
const unlock = defineScript('unlock', readLua(import.meta.url, 'unlock.lua'));

const RETRY_MS = 40;

interface Terms {
  /** The lock is renewed while the work runs, and frees itself this long after its holder has died. */
  keepMs: number;
  waitMs: number;
}

/**
 * Runs `work` when no one else has the lock, or answers null if someone keeps it for all of `waitMs`. It only makes
 * callers take turns: while Redis is away the work runs without it, so the work must be correct by itself.
 */
export async function withLock<Value>(
  name: string,
  { keepMs, waitMs }: Terms,
  work: () => Promise<Value>,
): Promise<Value | null> {
  const [keys, token] = [[redisKey(`lock:${name}`)], newId()];
  const giveUpAt = performance.now() + waitMs;
  while ((await lock(keys, [token, keepMs]).catch(() => 1)) === 0) {
    if (performance.now() >= giveUpAt) return null;
    await sleep(RETRY_MS);
  }
  const renewal = setInterval(() => void lock(keys, [token, keepMs]).catch(() => undefined), keepMs / 4);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    unlock(keys, [token]).catch(() => undefined);
  }
}
