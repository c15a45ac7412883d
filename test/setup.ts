import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { afterAll } from 'vitest';
import { migrate } from '@/db/migrate';
import { closeShared } from '@/lib/platform/shared';

// Each test file is a shop of its own: a database, a key prefix and a data directory.
const name = `test_${randomBytes(6).toString('hex')}`;
const server = await createConnection(process.env.TEST_DATABASE_URL);
await server.query(`create database ${name}`);

const databaseUrl = new URL(process.env.TEST_DATABASE_URL);
databaseUrl.pathname = name;
const dataDir = mkdtempSync(join(tmpdir(), 'doorbuster-'));
Object.assign(process.env, {
  DATABASE_URL: databaseUrl.href,
  REDIS_URL: process.env.TEST_REDIS_URL,
  REDIS_PREFIX: name,
  DATA_DIR: dataDir,
  LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'silent',
});
await migrate();
await closeShared();

afterAll(async () => {
  await closeShared();
  await server.query(`drop database ${name}`);
  await server.end();
  rmSync(dataDir, { recursive: true });
});
