import { shared } from './shared';

const trouble = shared('trouble', () => ({ at: -Infinity }));

/** Records that a service is away, or is keeping this process waiting. */
export function noteTrouble(): void {
  trouble().at = performance.now();
}

/** Whether there has been trouble since a reading of `performance.now()`. */
export function troubleSince(time: number): boolean {
  return trouble().at >= time;
}

/** For a call to a service that nothing else watches: it counts as trouble once it has taken a second. */
export function troubleIfSlow<Value>(call: Promise<Value>): Promise<Value> {
  const timer = setInterval(noteTrouble, 1000);
  return call.finally(() => clearInterval(timer));
}
