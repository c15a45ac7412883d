import { expect, test, vi } from 'vitest';
import { accountFromCookie } from '@/lib/accounts/session';
import { freePort } from '@/lib/cli/processes/sockets';
import { startRedis } from '@/lib/cli/servers/redis';
import { redis } from '@/lib/platform/redis';
import { closeShared } from '@/lib/platform/shared';
import { newShopper } from '@/test/accounts';
import { limiter } from './limiter';

const limit = limiter('test', { tries: 3, seconds: 600 });
const allowedOf = async (count, key) =>
  (await Promise.all(Array.from({ length: count }, () => limit.take(key)))).filter(({ ok }) => ok).length;

test('tries are counted across instances, and a refusal carries the wait', async () => {
  expect(await allowedOf(2, 'one')).toBe(2);
  await closeShared();
  expect(await allowedOf(5, 'one')).toBe(1);
  expect((await limit.take('one')).retryAfterMs).toBeGreaterThan(500_000);
  expect(await allowedOf(1, 'other')).toBe(1);
});

test('a blocked key is refused from memory, until it is reset', async () => {
  await allowedOf(4, 'blocked');
  const sent = vi.spyOn(redis(), 'sendCommand');
  expect(await allowedOf(100, 'blocked')).toBe(0);
  expect(sent).not.toHaveBeenCalled();
  await limit.reset('blocked');
  expect(await allowedOf(4, 'blocked')).toBe(3);
});

test('while Redis is away limits still hold, and shoppers stay signed in', async () => {
  const port = await freePort();
  const server = await startRedis({ dataDir: process.env.DATA_DIR, port });
  process.env.REDIS_URL = `redis://127.0.0.1:${port}`;
  await closeShared();
  await redis().ping();
  await server.stop();
  expect(await allowedOf(10, 'away')).toBe(3);
  const { id, cookie } = await newShopper();
  expect(await accountFromCookie(cookie)).toMatchObject({ id });
});
