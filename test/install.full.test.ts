import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { freePort } from '@/lib/cli/processes/sockets';
import { projectRoot } from '@/lib/cli/project';
import { finished, launch, sellOneUnit, whenReady } from './cli';
import { blankSettings } from './own-shop';

vi.setConfig({ testTimeout: 600_000 });

const scratch = process.env.DATA_DIR;

async function run(cwd, command, ...args) {
  const { code, stdout, output } = await finished(launch(command, args, { cwd }));
  expect(code, output).toBe(0);
  return stdout.trim();
}

async function install(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return cwd;
}

async function open(cwd, port) {
  const options = { cwd, env: { ...blankSettings, LOG_LEVEL: 'error', NODE_ENV: undefined, PORT: `${port}` } };
  // What `npx doorbuster` runs, without the shell between that would keep SIGTERM from it.
  const program = join(cwd, 'node_modules/.bin/doorbuster');
  const running = await whenReady(launch(program, ['start'], options));
  const url = `http://127.0.0.1:${port}`;
  const page = await (await fetch(url)).text();
  const styles = await (await fetch(url + /href="([^"]+\.css)"/.exec(page)[1])).text();
  expect(running.output).not.toContain('Installing');
  expect(page).toContain('Ember');
  expect(styles).toContain('.bg-accent');
  return { running, url, command: (args) => finished(launch('npx', ['--no', 'doorbuster', ...args], options)) };
}

const secretsOf = (folder) =>
  ['secret', 'demo-admin-password'].map((name) => readFileSync(join(folder, '.data', name), 'utf8'));

async function commitWorkingTree(name) {
  const repository = join(scratch, name);
  const files = await run(projectRoot, 'git', 'ls-files', '--cached', '--others', '--exclude-standard', '-z');
  for (const file of files.split('\0').filter((name) => name && existsSync(join(projectRoot, name)))) {
    cpSync(join(projectRoot, file), join(repository, file));
  }
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Release');
  return repository;
}

test('a shop installed from the tarball sells a unit, and still has the order when upgraded from git', async () => {
  const tarball = await run(projectRoot, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  const [folder, port] = [await install('shop', join(scratch, tarball)), await freePort()];
  const first = await open(folder, port);
  const order = await sellOneUnit(first.url, first.command);
  const secrets = secretsOf(folder);
  process.kill(first.running.pid, 'SIGTERM');
  await first.running.ended;

  const repository = await commitWorkingTree('upgrade');
  await run(repository, 'npm', 'version', 'patch', '--no-git-tag-version');
  await run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-am', 'Upgrade');
  await install('shop', `git+file://${repository}`);
  const upgraded = await open(folder, port);

  expect(readdirSync(join(folder, '.data/app'))).toHaveLength(1);
  expect(upgraded.running.output).toContain('Building');
  expect(await order.read()).toMatchObject({ state: 'paid' });
  expect(await (await sellOneUnit(upgraded.url, upgraded.command)).read()).toMatchObject({ state: 'paid' });
  expect(secretsOf(folder)).toEqual(secrets);
  expect(await run(scratch, 'tar', '-tf', tarball)).not.toMatch(/package\/\.(data|env|next|cache)|\.test\.ts/);
});

test('a shop installed from git into an empty folder sells a unit, with secrets of its own', async () => {
  const folder = await install('other', `git+file://${await commitWorkingTree('first-release')}`);
  const { url, command } = await open(folder, await freePort());
  expect(await (await sellOneUnit(url, command)).read()).toMatchObject({ state: 'paid' });
  const theirs = secretsOf(join(scratch, 'shop'));
  expect(secretsOf(folder).filter((secret) => theirs.includes(secret))).toEqual([]);
});
