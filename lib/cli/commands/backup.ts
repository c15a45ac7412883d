import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { storedSchemaVersion } from '@/db/migrate';
import { config } from '@/lib/platform/config';
import { shopSecret } from '@/lib/platform/secret';
import { dumpLedger } from '../backup/dump';
import { backupFiles, checksum, type Manifest } from '../backup/folder';
import { checkDatabase } from '../checks';
import { say } from '../output';
import { withServers } from '../servers/private-servers';

/** Pictures are rows of the ledger, and Redis is rebuilt from it. Nothing is migrated: this comes before an upgrade. */
export async function backup(folder: string): Promise<void> {
  if (existsSync(folder) && (await readdir(folder)).length > 0) {
    throw new Error(`${folder} is not empty. Name a new folder.`);
  }
  await withServers(async () => {
    await checkDatabase();
    const { SHOP_SECRET, DATA_DIR } = config();
    if (!SHOP_SECRET && !existsSync(join(DATA_DIR, 'secret'))) {
      throw new Error(`The shop's secret is not in ${DATA_DIR}. Set DATA_DIR or SHOP_SECRET as the shop has them.`);
    }
    const files = backupFiles(folder);
    const privately = { mode: 0o600, flush: true };
    const details = { takenAt: new Date().toISOString(), schemaVersion: await storedSchemaVersion() };
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(files.ledger, dumpLedger(), privately);
    await writeFile(files.secret, shopSecret(), privately);
    const manifest: Manifest = { ...details, sha256: await checksum(folder) };
    await writeFile(files.manifest, JSON.stringify(manifest, null, 2), privately);
  });
  say(`Backed up to ${folder}. It holds shoppers' addresses and the shop's secret: keep it private.`);
}
