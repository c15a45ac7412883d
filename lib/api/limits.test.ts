import { inArray } from 'drizzle-orm';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { db } from '@/db/client';
import { accounts } from '@/db/schema/accounts';
import { forgetStanding } from '@/lib/accounts/standing';
import { range } from '@/lib/domain/collections';
import { redis, redisKey } from '@/lib/platform/redis';
import { newAccount, newShopper, newShoppers } from '@/test/accounts';
import { api, apiClient } from '@/test/api';
import { startBareGate } from '@/test/gate';
import { asBuyer, audited, newBuyers, newSale, revise, startWorker } from '@/test/sales';

let gate;
beforeAll(async () => void (gate = await startBareGate()));
afterAll(() => gate.stop());
afterEach(() => void vi.useRealTimers());

const addressKey = (address) => redisKey(`limit:pass:address:${address}`);
const from = (address) => (method, path, options) =>
  api(method, path, { ...options, headers: { 'x-forwarded-for': address } });

async function limitedAmong(count, ask) {
  const answers = await Promise.all(range(count).map(ask));
  return answers.filter(({ status, headers }) => status === 429 && headers.has('retry-after')).length;
}

test('a campus of 500 signed-in shoppers at one address may all buy', async () => {
  const stopWorker = startWorker();
  const [sale, shoppers] = await Promise.all([newSale({ stock: 500 }), newShoppers(500)]);
  const ids = shoppers.map(({ id }) => id);
  await db().update(accounts).set({ kind: 'real' }).where(inArray(accounts.id, ids));
  await Promise.all(ids.map(forgetStanding));

  for (let first = 0; first < 500; first += 50) {
    const buying = shoppers.slice(first, first + 50).map(async (shopper) => {
      const buyer = await asBuyer(sale, shopper, from('203.0.113.7'));
      expect((await buyer.send()).status).toBe(202);
    });
    await Promise.all(buying);
  }
  expect(Number(await redis().get(addressKey('203.0.113.7')))).toBeGreaterThan(0);
  expect(await audited(sale)).toMatchObject({ held: 500 });
  await stopWorker();
});

test('a client that forges X-Forwarded-For is counted against its real address, which test accounts skip', async () => {
  const [sale, account, tester] = await Promise.all([newSale(), newAccount(), newShopper()]);
  await redis().set(addressKey('127.0.0.1'), 15_000, 'EX', 600);
  const ask = ({ cookie }) =>
    apiClient(gate.url)('POST', `/api/sales/${sale.id}/pass`, {
      cookie,
      headers: { 'x-forwarded-for': '203.0.113.9' },
    });
  expect((await ask(account)).status).toBe(429);
  expect((await ask(tester)).status).toBe(200);
  expect(await redis().exists(addressKey('203.0.113.9'))).toBe(0);
});

test('the addresses of one IPv6 /64 count together', async () => {
  const [sale, { cookie }] = await Promise.all([newSale(), newAccount()]);
  await redis().set(addressKey('2001:db8:0:1::/64'), 15_000, 'EX', 600);
  const ask = async (address) => (await from(address)('POST', `/api/sales/${sale.id}/pass`, { cookie })).status;
  expect([await ask('2001:db8:0:1::5'), await ask('2001:db8:0:2::5')]).toEqual([429, 200]);
});

test('one account gets only so many passes, polls and other answers, and another is not affected', async () => {
  const sale = await newSale();
  const [greedy, other] = await newBuyers(sale, 2);
  const [shopper] = await newShoppers(1);
  vi.useFakeTimers({ toFake: ['performance'] });
  const claims = `/api/sales/${sale.id}/claims`;

  expect(await limitedAmong(70, () => api('POST', `/api/sales/${sale.id}/pass`, { cookie: greedy.cookie }))).toBe(11);
  expect(await limitedAmong(260, () => api('GET', claims, { token: greedy.pass }))).toBe(10);
  expect(await limitedAmong(510, (n) => api('GET', '/api/session', { cookie: `n=${n}; ${shopper.cookie}` }))).toBe(10);
  expect((await api('GET', claims, { token: other.pass })).status).toBe(200);
});

test('a buyer who may not leave the line cannot keep the ledger busy by asking to', async () => {
  const stopWorker = startWorker();
  const sale = await newSale({ stock: 1 });
  await revise(sale, { cancelLimit: 0 });
  const [winner, waiter] = await newBuyers(sale, 2);
  await winner.order();
  const { claimId } = await waiter.claim();
  expect(await limitedAmong(20, () => waiter.leave(claimId))).toBe(5);
  await stopWorker();
});
