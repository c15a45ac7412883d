import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Redis } from 'ioredis';
import { socketPath } from '@/lib/platform/private-socket';
import { startMysql } from './mysql';
import { findOnPath } from './programs';
import { startRedis } from './redis';

const dataDir = process.env.DATA_DIR;
vi.mock('../project', () => ({ projectRoot: join(process.env.DATA_DIR, 'a clone') }));

/** Leaves on the PATH all of /usr/bin but these. */
function hidePrograms(hidden) {
  const tools = join(dataDir, 'tools');
  rmSync(tools, { recursive: true, force: true });
  mkdirSync(tools);
  for (const name of readdirSync('/usr/bin'))
    if (!hidden.test(name)) symlinkSync(`/usr/bin/${name}`, join(tools, name));
  vi.stubEnv('PATH', tools);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test.runIf(findOnPath(['apt-get']))(
  'servers that the machine lacks are fetched with apt, and run',
  { timeout: 300_000 },
  async () => {
    hidePrograms(/redis|valkey|maria|mysql|my_print/);
    for (const start of [startRedis, startMysql]) {
      const server = await start({ dataDir });
      onTestFinished(() => server.stop());
    }

    const door = new Redis({ path: socketPath(dataDir, 'redis') });
    const settings = await door.config('GET', 'appendfsync').finally(() => door.disconnect());
    const ledger = await createConnection({ socketPath: socketPath(dataDir, 'mysql'), user: 'root' });
    const [[found]] = await ledger
      .query('select @@basedir as home, @@skip_networking as closed')
      .finally(() => ledger.end());
    expect(settings).toEqual(['appendfsync', 'always']);
    expect(found).toEqual({ home: expect.stringContaining('a clone/.cache/programs'), closed: 1 });
  },
);

test('without apt, the message gives the line to run', async () => {
  rmSync(join(dataDir, 'a clone'), { recursive: true, force: true });
  hidePrograms(/./);
  await expect(startRedis({ dataDir })).rejects.toThrow('Run "brew install redis", or set REDIS_URL');
});
