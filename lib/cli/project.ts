import { readdirSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';

export const projectRoot = join(import.meta.dirname, '../..');

export const cliEntry = join(projectRoot, 'bin/doorbuster.js');

/** Where bin/stage.js puts each version of an installed package. */
const copies = join(process.env.DATA_DIR ?? '', 'app');
const isInstalled = projectRoot.startsWith(copies + sep);

/** A command as this user would type it: a clone has npm scripts, and an installed package has none. */
export function commandLine(args: string): string {
  if (isInstalled) return `npx doorbuster ${args}`;
  return args === 'start' ? 'npm start' : `npm run -s cli -- ${args}`;
}

export function removeOtherVersions(): void {
  if (!isInstalled) return;
  // A name with a dot is a copy that is still being made.
  const others = readdirSync(copies).filter(
    (name) => !name.includes('.') && !projectRoot.startsWith(join(copies, name)),
  );
  for (const name of others) rmSync(join(copies, name), { recursive: true, force: true });
}
