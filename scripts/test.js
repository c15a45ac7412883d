// `npm test` and, with --full, `npm run test:full`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { checkNode, installPackages } from '../bin/prerequisites.js';

checkNode();
const root = join(import.meta.dirname, '..');
const full = process.argv.includes('--full');
const env = {
  ...process.env,
  PATH: [join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
  TEST_SUITE: full ? 'full' : 'quick',
};
const failed = [];

/** A step that runs beside others keeps its output until it ends, and shows it only if it failed. */
async function step(line, { alone = false } = {}) {
  const [command, ...args] = line.split(' ');
  const since = performance.now();
  const child = spawn(command, args, { cwd: root, env, stdio: alone ? 'inherit' : 'pipe' });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const [code] = await once(child, 'close');
  if (code !== 0) {
    failed.push(line);
    process.stdout.write(Buffer.concat(output));
  }
  console.log(`${code === 0 ? '✓' : '✗'} ${line} (${Math.round((performance.now() - since) / 1000)} s)`);
  return code === 0;
}

async function twoAtATime(lines) {
  const lane = async () => {
    while (lines.length > 0) await step(lines.shift());
  };
  await Promise.all([lane(), lane()]);
}

installPackages(root, { dev: true });

const prepare = 'tsx scripts/prepare-tests.ts';
console.log(full ? 'Building…' : 'Building, and checking the code…');
await twoAtATime(full ? [prepare] : [prepare, 'eslint --max-warnings 0', 'tsc', 'knip', 'prettier --check --cache .']);
if (!failed.includes(prepare)) {
  await step('vitest run', { alone: true });
  await step(`playwright test${full ? ' --pass-with-no-tests' : ''}`, { alone: true });
}

console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}` : '\nAll passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
