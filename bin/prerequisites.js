import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);

function fail(message) {
  console.error(message);
  process.exit(1);
}

export function checkNode() {
  if (process.loadEnvFile) return;
  fail(`Doorbuster needs Node 20.12 or newer, and this is ${process.version}. Install a newer one from nodejs.org.`);
}

function matchesLockFile(root, dev) {
  // npm writes this last, so without it an install was cut short.
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false;
  return Object.entries(readJson(join(root, 'package-lock.json'))?.packages ?? {})
    .filter(([path, locked]) => path && !locked.optional && (dev || !(locked.dev || locked.devOptional)))
    .every(([path, locked]) => readJson(join(root, path, 'package.json'))?.version === locked.version);
}

/** Installs the locked packages if any that is needed is missing or of another version. */
export function installPackages(root, { dev }) {
  if (matchesLockFile(root, dev)) return;
  console.error('Installing packages…');
  // Not `npm ci`, which would empty node_modules under a shop that is running from it.
  const args = ['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const { status } = spawnSync('npm', [...args, '--loglevel=error'], { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) fail('The packages could not be installed. Mend what npm reports above, and try again.');
}
