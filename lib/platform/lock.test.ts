import { expect, test } from 'vitest';
import { withLock } from './lock';
import { redis, redisKey } from './redis';

test('a lock is renewed while its work runs, so its lease can be short', async () => {
  const key = redisKey('lock:renewed');
  await withLock('renewed', { keepMs: 2000, waitMs: 0 }, async () => {
    await redis().persist(key);
    await expect.poll(() => redis().pttl(key)).toBeGreaterThan(0);
  });
  await expect.poll(() => redis().exists(key)).toBe(0);
});
