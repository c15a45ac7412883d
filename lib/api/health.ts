import { sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { db } from '@/db/client';
import { toIso } from '@/lib/domain/time';
import { now } from '@/lib/platform/clock';
import { redis } from '@/lib/platform/redis';
import { shared } from '@/lib/platform/shared';
import { workerIsAlive } from '@/lib/platform/worker-pulse';
import { json, route } from './http';

interface Checks {
  ledger: boolean;
  door: boolean;
  worker: boolean;
}

async function check(): Promise<Checks> {
  const [ledger, door, worker] = await Promise.allSettled([
    db().execute(sql`select 1`),
    redis().ping(),
    workerIsAlive(),
  ]);
  return {
    ledger: ledger.status === 'fulfilled',
    door: door.status === 'fulfilled',
    worker: worker.status === 'fulfilled' && worker.value,
  };
}

// Kept for a moment, since anyone may ask and the crowd must not reach MySQL.
const checks = shared('health', () => new LRUCache<'checks', Checks>({ max: 1, ttl: 250, fetchMethod: check }));

export const healthRoutes = [
  route('GET', '/api/health', async () => {
    const found = await checks().forceFetch('checks');
    const down = Object.entries(found).flatMap(([name, up]) => (up ? [] : [name]));
    if (down.length === 0) return json(200, found);
    return json(503, { code: 'busy', message: `Not ready: ${down.join(', ')}.`, ...found }, { 'retry-after': 1 });
  }),
  route('GET', '/api/time', () => json(200, { now: toIso(now()) })),
];
