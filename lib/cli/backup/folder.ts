import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

export interface Manifest {
  takenAt: string;
  schemaVersion: number;
  /** Of the ledger's file and then the secret's. */
  sha256: string;
}

/** The manifest is written last, so a folder without one is not a whole backup. */
export function backupFiles(folder: string): Record<'ledger' | 'secret' | 'manifest', string> {
  return { ledger: join(folder, 'ledger.sql'), secret: join(folder, 'secret'), manifest: join(folder, 'backup.json') };
}

export async function checksum(folder: string): Promise<string> {
  const { ledger, secret } = backupFiles(folder);
  const hash = createHash('sha256');
  await pipeline(createReadStream(ledger), hash, { end: false });
  return hash.update(readFileSync(secret)).digest('hex');
}

/** Throws unless the backup is whole. */
export async function readManifest(folder: string): Promise<Manifest> {
  const files = backupFiles(folder);
  const missing = Object.values(files).find((file) => !existsSync(file));
  if (missing) throw new Error(`${folder} is not a whole backup: ${missing} is missing.`);
  const manifest = JSON.parse(readFileSync(files.manifest, 'utf8')) as Manifest;
  if (manifest.sha256 !== (await checksum(folder))) throw new Error(`${folder} is damaged. Use another backup.`);
  return manifest;
}
