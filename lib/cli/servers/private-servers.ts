import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { config } from '@/lib/platform/config';
import { closeShared } from '@/lib/platform/shared';
import { say } from '../output';
import { tryLock } from '../processes/sockets';
import { commandLine } from '../project';
import { startMysql } from './mysql';
import { startRedis } from './redis';

/** Starts whichever of the two servers has no URL in the settings. Hold the launcher's lock first. */
export async function startPrivateServers(defer: (stop: () => unknown) => void): Promise<void> {
  const { DATA_DIR, DATABASE_URL, REDIS_URL } = config();
  const starts = [...(REDIS_URL ? [] : [startRedis]), ...(DATABASE_URL ? [] : [startMysql])];
  const names = [...(REDIS_URL ? [] : ['Redis']), ...(DATABASE_URL ? [] : ['database'])];
  if (names.length > 0) say(`Starting the private ${names.join(' and ')} in ${DATA_DIR}…`);
  await Promise.all(starts.map(async (start) => defer((await start({ dataDir: DATA_DIR })).stop)));
}

/** Runs a short command on the shop's servers. If the shop is stopped, its private servers run just for this. */
export async function withServers(work: () => Promise<void>, { create = false } = {}): Promise<void> {
  const { DATA_DIR, DATABASE_URL, REDIS_URL } = config();
  if (!create && !DATABASE_URL && !existsSync(join(DATA_DIR, 'mysql'))) {
    throw new Error(`There is no shop in ${DATA_DIR}. Set DATA_DIR, or make one with "${commandLine('start')}".`);
  }
  const release = DATABASE_URL && REDIS_URL ? null : await tryLock(DATA_DIR, 'launcher');
  const stops: (() => unknown)[] = [];
  try {
    if (release) await startPrivateServers((stop) => stops.push(stop));
    await work();
  } finally {
    await closeShared();
    await Promise.all(stops.map((stop) => stop()));
    release?.();
  }
}
