import { join } from 'node:path';
import { config } from './config';

/** Where a private server listens. They have no TCP port, so only this user on this machine can reach them. */
export function privateSocket(server: 'mysql' | 'redis'): string {
  return join(config().DATA_DIR, 'run', `${server}.sock`);
}
