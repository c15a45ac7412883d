import type { Loop } from './loop';
import { redis, redisKey } from './redis';

const SILENCE_MS = 5000;

export const pulseLoop: Loop = {
  name: 'pulse',
  everyMs: 1000,
  run: () => redis().set(redisKey('worker-pulse'), 1, 'PX', SILENCE_MS),
};

export async function workerIsAlive(): Promise<boolean> {
  return (await redis().exists(redisKey('worker-pulse'))) === 1;
}
