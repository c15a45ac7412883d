import { join } from 'node:path';
import { Redis } from 'ioredis';
import { socketPath } from '@/lib/platform/private-socket';
import type { Supervised } from '../processes/supervise';
import { installAdvice, obtainProgram } from './programs';
import { startServer, type ServerOptions } from './server';

async function answers(path: string): Promise<boolean> {
  const client = new Redis({ path, retryStrategy: () => null, enableReadyCheck: false }).on('error', () => undefined);
  const answered = await client.ping().then(Boolean, () => false);
  client.disconnect();
  return answered;
}

/** A private Redis that syncs every write to disk before it answers, and never evicts. */
export async function startRedis({ dataDir, port = 0, args = [] }: ServerOptions): Promise<Supervised> {
  const program = await obtainProgram({
    title: 'Redis',
    names: ['redis-server', 'valkey-server'],
    // Debian's server is this program, run under the name redis-server.
    debian: { packages: ['redis-tools'], path: 'usr/bin/redis-check-rdb' },
    advice: installAdvice({ brew: 'redis', linux: 'redis' }, 'REDIS_URL'),
  });
  const socket = socketPath(dataDir, 'redis');
  const settings = {
    dir: join(dataDir, 'redis'),
    port: `${port}`,
    bind: '127.0.0.1',
    unixsocket: socket,
    unixsocketperm: '700',
    appendonly: 'yes',
    appendfsync: 'always',
    save: '',
    'maxmemory-policy': 'noeviction',
    'set-proc-title': 'no',
  };
  return startServer({
    name: 'redis',
    title: 'Redis',
    program,
    argv0: 'redis-server',
    args: [...Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]), ...args],
    dataDir,
    isReady: () => answers(socket),
  });
}
