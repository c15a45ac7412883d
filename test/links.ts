import { afterAll } from 'vitest';
import { Link } from '@/bench/drill/link';

/** Routes this file's connections to a test server through a proxy. Call it before anything reads the settings. */
export async function linkTo(setting: 'DATABASE_URL' | 'REDIS_URL') {
  const direct = process.env[setting];
  const url = new URL(direct);
  const link = await Link.to(Number(url.port));
  url.port = `${link.port}`;
  process.env[setting] = url.href;
  afterAll(() => link.close());
  return Object.assign(link, { direct });
}
