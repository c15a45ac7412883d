import { refuse, type Refusal } from '@/lib/domain/result';
import { SECOND } from '@/lib/domain/time';
import { shared } from '@/lib/platform/shared';
import type { Limit } from './limiter';

const MAX_KEYS = 100_000;

/**
 * A limit that each instance counts for itself, for requests so cheap that counting them in Redis would double what they
 * cost it. The function counts a try and answers the refusal, if there is one.
 */
export function localLimiter(
  name: string,
  { tries, seconds }: Limit,
): (key: string, weight?: number) => Refusal<'rate_limited'> | undefined {
  const current = shared(`local-limiter:${name}`, () => ({ endsAt: 0, counts: new Map<string, number>() }));
  return (key, weight = 1) => {
    const [window, at] = [current(), performance.now()];
    if (at >= window.endsAt || window.counts.size >= MAX_KEYS) {
      window.counts.clear();
      window.endsAt = at + seconds * SECOND;
    }
    const count = (window.counts.get(key) ?? 0) + weight;
    window.counts.set(key, count);
    return count > tries ? refuse('rate_limited', { retryAfterMs: Math.ceil(window.endsAt - at) }) : undefined;
  };
}
