import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { run } from '../processes/tether';

/**
 * Unpacks Debian packages, and whichever of their dependencies this machine lacks, into `target`. apt keeps its lists
 * and downloads in a scratch folder and installs nothing, so this needs no root and changes nothing else.
 */
export async function unpackPackages(packages: string[], target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const scratch = await mkdtemp(`${target}-`);
  const [lists, archives, unpacked] = [join(scratch, 'lists'), join(scratch, 'archives'), join(scratch, 'unpacked')];
  const options = [
    `Dir::State::Lists=${lists}`,
    `Dir::State::extended_states=${join(scratch, 'states')}`,
    `Dir::Cache=${scratch}`,
    `Dir::Log=${scratch}`,
    'Debug::NoLocking=1',
  ].flatMap((option) => ['-o', option]);
  try {
    for (const folder of [lists, archives]) await mkdir(join(folder, 'partial'), { recursive: true });
    await run('apt-get', [...options, 'update']);
    const only = ['--download-only', '--reinstall', '--no-install-recommends', '--yes'];
    await run('apt-get', [...options, 'install', ...only, ...packages]);
    for (const name of await readdir(archives)) {
      if (name.endsWith('.deb')) await run('dpkg-deb', ['--extract', join(archives, name), unpacked]);
    }
    await rename(unpacked, target).catch((error: unknown) => {
      // Another shop of this folder may have fetched the same meanwhile.
      if (!existsSync(target)) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
