import { existsSync, realpathSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { run } from '../processes/tether';
import type { Program } from './programs';

export interface MysqlProgram extends Program {
  isMariadb: boolean;
  basedir: string;
}

export async function identify(program: Program): Promise<MysqlProgram> {
  const version = await run(program.path, ['--no-defaults', '--version'], { env: { ...process.env, ...program.env } });
  return { ...program, isMariadb: version.includes('MariaDB'), basedir: dirname(dirname(realpathSync(program.path))) };
}

async function installMariadb({ basedir, env }: MysqlProgram, files: string): Promise<void> {
  // The script splits its paths at spaces, so it is given links that have none.
  const links = await mkdtemp('/tmp/doorbuster-');
  try {
    await symlink(basedir, join(links, 'base'));
    await symlink(files, join(links, 'data'));
    const script = ['bin', 'scripts']
      .map((folder) => join(links, 'base', folder, 'mariadb-install-db'))
      .find(existsSync);
    const options = [
      '--no-defaults',
      `--basedir=${links}/base`,
      `--datadir=${links}/data`,
      '--auth-root-authentication-method=normal',
      '--innodb-log-file-size=4M',
      '--skip-name-resolve',
      '--skip-test-db',
    ];
    await run(script ?? 'mariadb-install-db', options, { env: { ...process.env, ...env, TMPDIR: links } });
  } finally {
    await rm(links, { recursive: true });
  }
}

/** Makes a new server's files, unless they are there. They appear whole or not at all. */
export async function prepareFiles(program: MysqlProgram, files: string): Promise<void> {
  if (existsSync(join(files, 'mysql'))) {
    const madeByMariadb = !existsSync(join(files, 'mysql.ibd'));
    if (madeByMariadb === program.isMariadb) return;
    const maker = madeByMariadb ? 'MariaDB' : 'MySQL';
    throw new Error(`${files} was made by ${maker}, which ${program.path} is not. Put ${maker} first on the PATH.`);
  }
  const draft = `${files}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true, mode: 0o700 });
  if (program.isMariadb) await installMariadb(program, draft);
  else await run(program.path, ['--no-defaults', '--initialize-insecure', `--datadir=${draft}`]);
  await rename(draft, files);
}
