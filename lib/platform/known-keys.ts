import { setTimeout as sleep } from 'node:timers/promises';
import { shared } from './shared';

const RELOAD_EVERY_MS = 200;

type Keys = ReadonlySet<string>;

/**
 * Answers whether a key is in a small set that MySQL holds. However many unknown keys are asked for, `load` runs at
 * most five times a second; yet a "no" always comes from a load begun after the question, so a new key is never missed.
 * A "yes" may be out of date.
 */
export function knownKeys(name: string, load: (known: Keys) => Promise<Keys>): (key: string) => Promise<boolean> {
  const state = shared(`known:${name}`, () => ({
    keys: new Set() as Keys,
    rested: Promise.resolve(),
    next: undefined as Promise<void> | undefined,
  }));

  async function reload(held: ReturnType<typeof state>): Promise<void> {
    await held.rested;
    held.next = undefined;
    const loading = load(held.keys);
    held.rested = Promise.allSettled([loading]).then(() => sleep(RELOAD_EVERY_MS));
    held.keys = await loading;
  }

  return async (key) => {
    const held = state();
    if (!held.keys.has(key)) await (held.next ??= reload(held));
    return held.keys.has(key);
  };
}
