import { once } from 'node:events';

type Step = () => unknown;

export interface Lifetime {
  /** Aborted by Ctrl-C, SIGTERM or the closing of the terminal. */
  signal: AbortSignal;
  /** Adds a step to the shutdown. The last added runs first. */
  defer: (step: Step) => void;
}

/** Runs `open`, waits to be told to stop, and runs the deferred steps: also if `open` fails or is interrupted. */
export async function untilStopped(open: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  // Not `once`: npm passes Ctrl-C on, so it arrives twice.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
  const stopped = once(stop.signal, 'abort');
  const steps: Step[] = [];
  try {
    await Promise.race([open({ signal: stop.signal, defer: (step) => steps.push(step) }), stopped]);
    await stopped;
  } finally {
    stop.abort();
    while (steps.length > 0) await steps.pop()?.();
  }
}
