import { setTimeout as sleep } from 'node:timers/promises';
import { log } from './log';
import { counter } from './metrics';

export interface Loop {
  name: string;
  everyMs: number;
  /** One bounded round of work. Answer true if more is waiting, to go again without the pause. */
  run: () => Promise<unknown>;
}

const countFailure = counter('loop_failures', 'Rounds of background work that failed.', 'loop');

/** Runs a loop until the signal, through any fault. A spell of faults is logged once. */
export async function runLoop({ name, everyMs, run }: Loop, signal: AbortSignal): Promise<void> {
  let failing = false;
  while (!signal.aborted) {
    let more = false;
    try {
      more = (await run()) === true;
      if (failing) log().info({ loop: name }, 'loop recovered');
      failing = false;
    } catch (err) {
      if (!failing) log().error({ err, loop: name }, 'loop failed, and keeps trying');
      failing = true;
      countFailure(name);
    }
    if (!more) await sleep(everyMs, undefined, { signal }).catch(() => undefined);
  }
}
