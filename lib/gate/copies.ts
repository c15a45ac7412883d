import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Copy } from './copy';
import type { PublicRequest } from './public-request';

const FRESH_MS = 1000;
/** A page in demand is rendered again ahead of time, so that no request waits for it. */
const REFRESH_MS = 850;
/** How long a request waits for a new page while there is an old one to give. */
const PATIENCE_MS = 1500;
/** For so long after a failure, nobody waits for the next try. */
const OUTAGE_MS = 5000;
const MEGABYTE = 2 ** 20;

interface Kept {
  copy: Copy;
  failedAt: number;
}

function store(maxSize: number): LRUCache<string, Kept> {
  const sizeCalculation = ({ copy }: Kept, key: string): number =>
    copy.plain.body.length + copy.gzipped.body.length + key.length + 2000;
  return new LRUCache({ maxSize, sizeCalculation });
}

type Fetch = (known: boolean) => Promise<Copy>;

/** The gate's memory of Next's public answers: one rendering at a time for each, and the last good one while it fails. */
export class Copies {
  // A client can make up any number of unknown sales and router states, but not of real pages and files. Kept apart,
  // the first cannot push out the second.
  private readonly real = store(64 * MEGABYTE);
  private readonly other = store(16 * MEGABYTE);
  private readonly flights = new Map<string, Promise<Copy | null>>();

  /** Null if Next cannot answer and never has. */
  get(request: PublicRequest, fetch: Fetch): Copy | Promise<Copy | null> {
    const kept = this.real.get(request.key) ?? this.other.get(request.key);
    if (!kept) return this.renew(request, fetch);
    const { copy, failedAt } = kept;
    const at = performance.now();
    if (copy.life === 'forever' || at - copy.askedAt < REFRESH_MS || at - failedAt < FRESH_MS) return copy;
    const renewed = this.renew(request, fetch, kept);
    return at - copy.askedAt < FRESH_MS || at - failedAt < OUTAGE_MS ? copy : renewed;
  }

  private renew(request: PublicRequest, fetch: Fetch, last?: Kept): Promise<Copy | null> {
    const { key } = request;
    let flight = this.flights.get(key);
    if (flight) return flight;
    flight = fetch(this.real.has(key))
      .then(
        (copy) => this.keep(request, copy),
        () => {
          if (last) last.failedAt = performance.now();
          return last?.copy ?? null;
        },
      )
      .finally(() => this.flights.delete(key));
    if (last) flight = Promise.race([flight, sleep(PATIENCE_MS, last.copy, { ref: false })]);
    this.flights.set(key, flight);
    return flight;
  }

  private keep({ key, headers }: PublicRequest, copy: Copy): Copy {
    this.real.delete(key);
    this.other.delete(key);
    const into = copy.status === 200 && !headers ? this.real : this.other;
    if (copy.life !== 'none') into.set(key, { copy, failedAt: -Infinity });
    return copy;
  }
}
