import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { config } from '@/lib/platform/config';
import { secretFor } from '@/lib/platform/secret';
import { say } from './output';
import { tryLock } from './processes/sockets';
import { run } from './processes/tether';
import { projectRoot } from './project';

const SOURCES = /^(app|components|db|lib|messages|public|(next|postcss)\.config\..*|.*\.ts|tsconfig\.json|package.*)$/;
const NOT_BUILT = /\.test\.ts$|^lib\/cli\/|^next-env|^playwright/;

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

function sourceDigests(path: string): string[] {
  const absolute = join(projectRoot, path);
  if (NOT_BUILT.test(path)) return [];
  if (statSync(absolute).isFile()) return [path, digest(readFileSync(absolute, 'latin1'))];
  return readdirSync(absolute).flatMap((name) => sourceDigests(join(path, name)));
}

const readIfThere = (file: string): string | undefined => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);

/** Builds the pages into `distDir`, unless it was built from the same sources and `env`. */
export async function ensureBuild(distDir: string, env: Record<string, string>): Promise<void> {
  const sources = readdirSync(projectRoot).filter((name) => SOURCES.test(name));
  const id = digest(JSON.stringify([sources.flatMap(sourceDigests), env]));
  const stamp = join(projectRoot, distDir, 'built-from');
  if (readIfThere(stamp) === id) return;

  let release;
  while (!(release = await tryLock(join(projectRoot, '.cache'), digest(distDir)))) await sleep(250);
  try {
    if (readIfThere(stamp) === id) return;
    say('Building the pages, which takes a minute or so…');
    rmSync(stamp, { force: true });
    const next = createRequire(import.meta.url).resolve('next/dist/bin/next');
    const settings = { NEXT_DIST_DIR: distDir, NEXT_BUILD_ID: id, NEXT_TELEMETRY_DISABLED: '1' };
    await run(process.execPath, [next, 'build'], {
      cwd: projectRoot,
      env: { ...process.env, ...env, ...settings, NODE_ENV: 'production' },
    });
    writeFileSync(stamp, id);
  } finally {
    release();
  }
}

function removeBuildsOfDeletedShops(): void {
  for (const name of readdirSync(projectRoot).filter((entry) => entry.startsWith('.next-'))) {
    const owner = readIfThere(join(projectRoot, name, 'data-dir'));
    if (owner && !existsSync(owner)) rmSync(join(projectRoot, name), { recursive: true, force: true });
  }
}

/**
 * This shop's build folder, made ready. A build holds secrets, so each shop has its own; instances of one shop derive
 * the same key and build id, so a form from one is good at any other.
 */
export async function prepareShopBuild({ dev }: { dev: boolean }): Promise<string> {
  const { DATA_DIR, CDN_URL = '' } = config();
  const distDir = `.next-${dev ? 'dev-' : ''}${digest(DATA_DIR)}`;
  if (dev) return distDir;
  removeBuildsOfDeletedShops();
  const key = secretFor('server actions').toString('base64');
  await ensureBuild(distDir, { CDN_URL, NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: key });
  if (existsSync(DATA_DIR)) writeFileSync(join(projectRoot, distDir, 'data-dir'), DATA_DIR);
  return distDir;
}
