import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { config } from './config';

/** A socket's path may have 103 bytes on macOS and 107 on Linux; this leaves room for the file's name. */
const MAX_DIRECTORY_BYTES = 80;

/** The path of a socket that belongs to `dataDir`, in a directory that only this user can enter. */
export function socketPath(dataDir: string, name: string): string {
  let directory = join(dataDir, 'run');
  // Not TMPDIR, which can differ between the shop and a command that looks for it.
  if (Buffer.byteLength(directory) > MAX_DIRECTORY_BYTES) {
    directory = `/tmp/doorbuster-${createHash('sha256').update(dataDir).digest('hex').slice(0, 24)}`;
  }
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const found = lstatSync(directory);
  if (found.uid !== process.getuid?.() || !found.isDirectory()) {
    throw new Error(`${directory} is not a directory of this user. Run the command as the user who owns the shop.`);
  }
  if (found.mode & 0o077) throw new Error(`Other users can enter ${directory}. Run "chmod 700" on it.`);
  return join(directory, `${name}.sock`);
}

/** Where a private server listens. They have no TCP port, so only this user on this machine can reach them. */
export function privateSocket(server: 'mysql' | 'redis'): string {
  return socketPath(config().DATA_DIR, server);
}
