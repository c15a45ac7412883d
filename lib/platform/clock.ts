import type { Instant } from '@/lib/domain/time';
import { shared } from './shared';

// Measured from the monotonic clock, so that a step of this machine's own clock changes nothing.
const clock = shared('clock', () => ({ origin: performance.timeOrigin }));

/** The time by the ledger's clock. Use it, never `Date.now()`, for anything that is stored or decided. */
export function now(): Instant {
  return Math.floor(clock().origin + performance.now());
}

/** Records that the ledger's clock showed `ledgerTime` when `performance.now()` showed `localTime`. */
export function setClock(ledgerTime: Instant, localTime: number): void {
  clock().origin = ledgerTime - localTime;
}
