import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { db, pool } from '@/db/client';
import { migrate, UNFINISHED_RESTORE } from '@/db/migrate';
import { shop } from '@/db/schema/shop';
import { config } from '@/lib/platform/config';
import { redis, redisKey } from '@/lib/platform/redis';
import { secretFor } from '@/lib/platform/secret';
import { newShoppers } from '@/test/accounts';
import { ensureDemoSales } from '../demo/sales';
import { isShopRunning, joinInstances } from '../presence';
import { backup } from './backup';
import { restore } from './restore';

vi.spyOn(console, 'error').mockImplementation(() => undefined);

const { DATA_DIR } = config();
const folder = join(DATA_DIR, 'a backup');
const query = async (...statement) =>
  (
    await pool()
      .promise()
      .query(...statement)
  )[0];

async function everyRow() {
  const tables = (await query('show tables')).flatMap(Object.values);
  return JSON.stringify(
    await Promise.all(tables.map(async (table) => [table, await query('select * from ??', [table])])),
  );
}

let before;
beforeAll(async () => {
  await ensureDemoSales();
  await newShoppers(3, { credit: 100 });
  await db().update(shop).set({ terms: "张伟 🎉 it's; \\ ? \0 one\r\ntwo\u2028three" });
  before = { rows: await everyRow(), key: secretFor('test') };
  await backup(folder);
});

test('a restore brings back every row, picture and the secret, and leaves nothing newer in the door', async () => {
  await newShoppers(2);
  await redis().set(redisKey('later'), 1);
  const neighbour = `${config().REDIS_PREFIX}2:key`;
  await redis().set(neighbour, 1, 'EX', 60);
  writeFileSync(join(DATA_DIR, 'secret'), 'another');

  await restore(folder, { replace: true });

  expect(await everyRow()).toBe(before.rows);
  expect(secretFor('test')).toEqual(before.key);
  expect(await redis().keys(redisKey('*'))).toEqual([]);
  expect(await redis().exists(neighbour)).toBe(1);
});

test('a damaged backup, a missing --replace and a running shop are refused with nothing changed', async () => {
  await newShoppers(1);
  const rows = await everyRow();
  const damaged = join(DATA_DIR, 'damaged');
  cpSync(folder, damaged, { recursive: true });
  appendFileSync(join(damaged, 'ledger.sql'), 'x');

  await expect(restore(damaged, { replace: true })).rejects.toThrow('damaged');
  await expect(restore(folder, {})).rejects.toThrow('--replace');
  const stop = new AbortController();
  await joinInstances(stop.signal);
  await expect(restore(folder, { replace: true })).rejects.toThrow('running');
  expect(await everyRow()).toBe(rows);
  stop.abort();
  await expect.poll(isShopRunning).toBe(false);
});

test('a backup never overwrites another', async () => {
  const ledger = readFileSync(join(folder, 'ledger.sql'), 'utf8');
  await expect(backup(folder)).rejects.toThrow('not empty');
  expect(readFileSync(join(folder, 'ledger.sql'), 'utf8')).toBe(ledger);
});

test('no shop opens on a restore that was interrupted, until it is run again', async () => {
  await query('create table ?? (id int)', [UNFINISHED_RESTORE]);
  await expect(migrate()).rejects.toThrow('has not finished');
  await restore(folder, { replace: true });
  expect(await everyRow()).toBe(before.rows);
});
