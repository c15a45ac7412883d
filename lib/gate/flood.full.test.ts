import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { db, lockingPool, pool } from '@/db/client';
import { range } from '@/lib/domain/collections';
import { apiClient } from '@/test/api';
import { newShoppers } from '@/test/accounts';
import { sendRaw, startBareGate } from '@/test/gate';
import { asBuyer, audited, newBuyers, newSale, startWorker } from '@/test/sales';

let gate;
beforeAll(async () => void (gate = await startBareGate()));
afterAll(() => gate.stop());

/** Sends so many claims, 50 at a time, and counts the answers by code. */
async function flood(sale, buyers, count) {
  const answers = {};
  await Promise.all(
    range(50).map(async () => {
      while (count-- > 0) {
        const authorization = `Bearer ${buyers[count % buyers.length].pass}`;
        const claim = JSON.stringify({ claimId: randomUUID(), itemId: sale.items[0].id, quantity: 1 });
        const { body } = await sendRaw(gate.url, 'POST', `/api/sales/${sale.id}/claims`, { authorization }, [claim]);
        const { code = 'admitted' } = JSON.parse(body);
        answers[code] = (answers[code] ?? 0) + 1;
      }
    }),
  );
  return answers;
}

test('while one account sends 10,000 claims, the others buy as usual', async () => {
  const stopWorker = startWorker();
  const sale = await newSale({ stock: 100 });
  const [flooder] = await newBuyers(sale, 1);
  const others = await Promise.all((await newShoppers(50)).map((each) => asBuyer(sale, each, apiClient(gate.url))));

  const [answers, ...firstTries] = await Promise.all([
    flood(sale, [flooder], 10_000),
    ...others.map((buyer) => buyer.send()),
  ]);
  expect(firstTries.map(({ status }) => status)).toEqual(others.map(() => 202));
  expect(answers).toEqual({ admitted: 1, limit_reached: expect.any(Number), rate_limited: expect.any(Number) });
  expect(await audited(sale)).toMatchObject({ held: 51 });
  await stopWorker();
});

test('after a sale sells out, 100,000 more claims cause no MySQL query', { timeout: 300_000 }, async () => {
  const stopWorker = startWorker();
  const sale = await newSale({ stock: 5, admissionFactor: 1 });
  const buyers = await newBuyers(sale, 505);
  for (const winner of buyers.splice(0, 5)) await winner.order();
  await audited(sale);
  // Its loops ask MySQL for work whether or not anyone claims.
  await stopWorker();

  let queries = 0;
  for (const each of [pool(), lockingPool()]) each.on('acquire', () => queries++);
  expect(await flood(sale, buyers, 100_000)).toEqual({ sold_out: 100_000 });
  expect(queries).toBe(0);
  await db().execute(sql`select 1`);
  expect(queries).toBe(1);
});
