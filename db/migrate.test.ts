import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { ownConnection, tablesOf } from '@/lib/cli/backup/dump';
import { db } from './client';
import { migrate } from './migrate';
import { shop } from './schema/shop';

test('instances that start together on an empty database migrate it once', async () => {
  const applied = async () => (await db().execute(sql`select hash from __drizzle_migrations`))[0];
  const once = await applied();
  const connection = await ownConnection();
  await connection.promise().query('set foreign_key_checks = 0');
  await connection.promise().query('drop table ??', [await tablesOf(connection)]);
  connection.destroy();

  await Promise.all([migrate(), migrate(), migrate()]);
  expect(await applied()).toEqual(once);
  expect(await db().$count(shop)).toBe(1);
});
