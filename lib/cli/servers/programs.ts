import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { rootCause } from '@/lib/platform/faults';
import { say } from '../output';
import { projectRoot } from '../project';
import { unpackPackages } from './apt';

export interface Program {
  path: string;
  /** To lay over the environment when running it. */
  env: Record<string, string>;
}

interface Wanted {
  title: string;
  /** What it may be called on the PATH. */
  names: string[];
  debian: { packages: string[]; path: string };
  /** What to do where apt cannot fetch it. */
  advice: string;
}

export function findOnPath(names: string[]): string | undefined {
  // Servers are in the sbin beside a bin, which is not on an ordinary user's PATH.
  const folders = (process.env.PATH ?? '').split(delimiter).flatMap((bin) => [bin, bin.replace(/\/bin$/, '/sbin')]);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

function libraryPath(unpacked: string): string {
  const folders = ['usr/lib', 'lib'].map((name) => join(unpacked, name)).filter((folder) => existsSync(folder));
  const subfolders = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map((entry) => join(folder, entry.name));
  const byArchitecture = folders.flatMap(subfolders).filter((folder) => /-linux-\w+$/.test(folder));
  return [...folders, ...byArchitecture, ...byArchitecture.flatMap(subfolders)].join(delimiter);
}

/** The machine's own program if it has one, or else Debian's, fetched once into this project's `.cache`. */
export async function obtainProgram({ title, names, debian, advice }: Wanted): Promise<Program> {
  const installed = findOnPath(names);
  if (installed) return { path: installed, env: {} };

  const unpacked = join(projectRoot, '.cache/programs', title.toLowerCase());
  if (!existsSync(unpacked)) {
    if (!findOnPath(['apt-get'])) throw new Error(`${title} is not installed. ${advice}`);
    say(`Fetching ${title} with apt, into ${unpacked}…`);
    await unpackPackages(debian.packages, unpacked).catch((error: unknown) => {
      throw new Error(`${rootCause(error).message}\n${title} could not be fetched. ${advice}`);
    });
  }
  return { path: join(unpacked, debian.path), env: { LD_LIBRARY_PATH: libraryPath(unpacked) } };
}

export function installAdvice(packages: { brew: string; linux: string }, setting: string): string {
  const manager = findOnPath(['dnf', 'zypper', 'apt-get'])?.split('/').at(-1);
  const line = manager ? `sudo ${manager} install ${packages.linux}` : `brew install ${packages.brew}`;
  return `Run "${line}", or set ${setting} to a server that you have.`;
}
