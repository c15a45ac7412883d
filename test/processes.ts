import { ensureBuild } from '@/lib/cli/build';
import { startRole } from '@/lib/cli/processes/roles';
import { freePort } from '@/lib/cli/processes/sockets';
import { blankSettings } from './own-shop';

/** The production build that tests share, apart from any shop's. CDN_URL is fixed at build time, so it gets another. */
export async function testBuild(CDN_URL = '') {
  const distDir = CDN_URL ? '.next-test-cdn' : '.next-test';
  await ensureBuild(distDir, { ...blankSettings, CDN_URL });
  return distDir;
}

/** A real web process of this test's shop. Killed by its `pid()`, it is started again; `stop()` ends it for good. */
export async function startWeb(settings = {}) {
  const env = { ...process.env, ...settings };
  const PORT = env.PORT || `${await freePort()}`;
  const NEXT_DIST_DIR = env.NEXT_DIST_DIR || (await testBuild(env.CDN_URL));
  const web = await startRole(['web'], { ...settings, PORT, NEXT_DIST_DIR, NODE_ENV: 'production' });
  return { ...web, url: `http://127.0.0.1:${PORT}` };
}

/** A real worker process of this test's shop. */
export function startWorker(settings = {}) {
  return startRole(['worker'], { ...settings, NODE_ENV: 'production' });
}
