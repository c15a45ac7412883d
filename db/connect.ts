import type { Socket } from 'node:net';
import type { Connection, ConnectionOptions } from 'mysql2';
import { config } from '@/lib/platform/config';
import { privateSocket } from '@/lib/platform/private-socket';

export function connectionOptions(): ConnectionOptions {
  const { DATABASE_URL } = config();
  return {
    ...(DATABASE_URL
      ? { uri: DATABASE_URL }
      : { socketPath: privateSocket('mysql'), user: 'root', database: 'doorbuster' }),
    charset: 'utf8mb4',
    timezone: 'Z',
    trace: false,
  };
}

export function socketOf(connection: Connection): Socket {
  return (connection as Connection & { stream: Socket }).stream;
}

/** mysql2's `destroy` only half-closes, which waits for a peer that may never answer. */
export function sever(connection: Connection): void {
  connection.destroy();
  socketOf(connection).destroy();
}
