import { sql } from 'drizzle-orm';
import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import { afterEach, expect, test } from 'vitest';
import { isPassing } from '@/lib/platform/faults';
import { closeShared } from '@/lib/platform/shared';
import { linkTo } from '@/test/links';
import { db } from './client';
import { allowLongPauses, snapshot, transaction } from './transaction';

const link = await linkTo('DATABASE_URL');
const outcome = (work) => work.then(() => 'done', isPassing);
const ask = () => db().execute(sql`select 1`);
const lockShop = (tx) => tx.execute(sql`select id from shop for update`);

afterEach(() => {
  link.taps = {};
  link.resume();
});

test('a silent ledger fails statements, transactions and those queued for a connection, as an outage', async () => {
  await Promise.all([ask(), transaction(lockShop)]);
  link.stall();
  const outcomes = await Promise.all([transaction(lockShop), ...Array.from({ length: 100 }, ask)].map(outcome));
  expect(new Set(outcomes)).toEqual(new Set([true]));
  link.resume();
  await expect.poll(() => outcome(ask())).toBe('done');
});

test('one dead connection condemns the idle ones, so that the next statement gets through', async () => {
  await Promise.all(Array.from({ length: 8 }, ask));
  link.stall();
  link.resume({ forNewOnly: true });
  expect(await outcome(ask())).toBe(true);
  expect(await outcome(ask())).toBe('done');
});

test('a connection that is never greeted fails as an outage, while the ones after it work', async () => {
  await closeShared();
  link.stall();
  const caught = outcome(ask());
  const before = new Set(link.wires);
  await expect.poll(() => [...link.wires].some((wire) => !before.has(wire))).toBe(true);
  link.resume({ forNewOnly: true });
  expect(await outcome(ask())).toBe('done');
  expect(await caught).toBe(true);
});

test('a commit whose reply is lost fails as an outage, and is not run again', async () => {
  let runs = 0;
  link.taps.request = (wire, text) => (wire.deaf ||= text.endsWith('commit'));
  expect(await outcome(transaction(async () => runs++))).toBe(true);
  expect(runs).toBe(1);
});

test('a transaction gets past pooled connections that the server has closed', async () => {
  await transaction(lockShop);
  link.taps.request = (wire, text) => {
    if (!text.endsWith('begin')) return;
    link.taps = {};
    wire.cut();
  };
  expect(await outcome(transaction(lockShop))).toBe('done');
});

test('long honest work finishes: a slow statement, a slowly read snapshot, a transaction that computes', async () => {
  const pause = async (tx) => {
    await sleep(5000);
    await tx.execute(sql`select 1`);
  };
  const work = [
    db().execute(sql`select sleep(5)`),
    transaction((tx) => tx.execute(sql`select sleep(5)`)),
    snapshot(pause),
    transaction((tx) => allowLongPauses(tx).then(() => pause(tx))),
  ];
  expect(await Promise.all(work.map(outcome))).toEqual(work.map(() => 'done'));
});

test('a frozen transaction loses its locks, and cannot commit when it wakes', async () => {
  const other = await createConnection(link.direct);
  await other.query('set innodb_lock_wait_timeout = 30');
  const frozen = transaction(async (tx) => {
    await tx.execute(sql`delete from shop`);
    await other.query('select id from shop for update');
  });
  expect(await outcome(frozen)).toBe(true);
  expect((await other.query('select id from shop'))[0]).toHaveLength(1);
  await other.end();
});
