import { expect, test } from 'vitest';
import { cli } from '@/test/cli';
import { joinInstances, isShopRunning } from './presence';

test('an instance with another secret is refused while others run, and one with the same is not', async () => {
  const stop = new AbortController();
  await joinInstances(stop.signal);
  await joinInstances(stop.signal);

  const stranger = await cli(['worker'], { SHOP_SECRET: 'x'.repeat(32) });

  expect(stranger).toMatchObject({ code: 1, output: expect.stringContaining('Set SHOP_SECRET to theirs') });
  expect(await isShopRunning()).toBe(true);
  stop.abort();
  await expect.poll(isShopRunning).toBe(false);
});
