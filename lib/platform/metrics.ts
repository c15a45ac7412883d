import { Counter, Gauge, Registry } from 'prom-client';
import { shared } from './shared';

export const registry = shared('metrics', () => new Registry());

/**
 * A counter with one label, as a function that adds to it. prom-client's own checks and hashes the labels at every
 * call, which the claim path cannot afford; this is one addition, handed over when the figures are read.
 */
export function counter(name: string, help: string, label: string): (value: string | number, amount?: number) => void {
  const cells = shared(`metric:${name}`, () => {
    const counts = new Map<string | number, { count: number }>();
    new Counter({
      name: `doorbuster_${name}_total`,
      help,
      labelNames: [label],
      registers: [registry()],
      collect(): void {
        this.reset();
        for (const [value, { count }] of counts) this.inc({ [label]: value }, count);
      },
    });
    return counts;
  });
  return (value, amount = 1) => {
    const cell = cells().get(value);
    if (cell) cell.count += amount;
    else cells().set(value, { count: amount });
  };
}

/** Registers a figure that is read when it is asked for. Call it once a process. */
export function gauge(name: string, help: string, read: () => number): void {
  new Gauge({
    name: `doorbuster_${name}`,
    help,
    registers: [registry()],
    collect(): void {
      this.set(read());
    },
  });
}
