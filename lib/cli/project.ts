import { join, sep } from 'node:path';

export const projectRoot = join(import.meta.dirname, '../..');

export const cliEntry = join(projectRoot, 'bin/doorbuster.js');

/** A command as this user would type it: a clone has npm scripts, and an installed package has none. */
export function commandLine(args: string): string {
  if (projectRoot.startsWith(join(process.env.DATA_DIR ?? '', 'app', sep))) return `npx doorbuster ${args}`;
  return args === 'start' ? 'npm start' : `npm run -s cli -- ${args}`;
}
