import { mkdirSync, rmSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { socketPath } from '@/lib/platform/private-socket';
import type { Supervised } from '../processes/supervise';
import { identify, prepareFiles } from './mysql-files';
import { installAdvice, obtainProgram } from './programs';
import { startServer, type ServerOptions } from './server';

/** An eighth of the memory, within bounds. The server touches only as much of it as there is data. */
function bufferPoolMegabytes(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return 128 * Math.min(Math.max(Math.floor(memory / 2 ** 30), 1), 8);
}

async function createDatabase(socket: string): Promise<boolean> {
  try {
    const connection = await createConnection({ socketPath: socket, user: 'root' });
    await connection.query('create database if not exists doorbuster').finally(() => connection.end());
    return true;
  } catch {
    return false;
  }
}

/** A private MariaDB or MySQL that syncs every commit, with a database `doorbuster` for the user `root`. */
export async function startMysql({ dataDir, port, args = [] }: ServerOptions): Promise<Supervised> {
  const program = await obtainProgram({
    title: 'MariaDB',
    names: ['mariadbd', 'mysqld'],
    debian: { packages: ['mariadb-server-core', 'mariadb-client-core'], path: 'usr/sbin/mariadbd' },
    advice: installAdvice({ brew: 'mariadb', linux: 'mariadb-server' }, 'DATABASE_URL'),
  }).then(identify);
  const files = join(dataDir, 'mysql');
  const socket = socketPath(dataDir, 'mysql');
  await prepareFiles(program, files);
  // A starting server deletes the temporary tables that it finds, so it must not share /tmp with another.
  const scratch = join(dataDir, 'tmp');
  mkdirSync(scratch, { recursive: true });
  // MySQL trusts the process id in this file, which after a reboot may be anyone's.
  rmSync(`${socket}.lock`, { force: true });

  const options = [
    '--no-defaults',
    `--basedir=${program.basedir}`,
    `--datadir=${files}`,
    `--tmpdir=${scratch}`,
    `--socket=${socket}`,
    '--pid-file=server.pid',
    ...(port ? [`--port=${port}`, '--bind-address=127.0.0.1'] : ['--skip-networking']),
    ...(process.getuid?.() === 0 ? ['--user=root'] : []),
    '--character-set-server=utf8mb4',
    '--skip-log-bin',
    '--max-connections=500',
    '--max-allowed-packet=64M',
    '--performance-schema=OFF',
    '--innodb-flush-log-at-trx-commit=1',
    `--innodb-buffer-pool-size=${bufferPoolMegabytes()}M`,
    // Room for a rush without a forced checkpoint, yet little to replay after a crash.
    ...(program.isMariadb
      ? ['--innodb-log-file-size=128M']
      : ['--loose-innodb-redo-log-capacity=128M', '--mysqlx=OFF']),
    ...args,
  ];
  const isReady = (): Promise<boolean> => createDatabase(socket);
  return startServer({ name: 'mysql', title: 'The database', program, args: options, dataDir, isReady });
}
