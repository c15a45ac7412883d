import { Counter, Gauge, Registry } from 'prom-client';
import { shared } from './shared';

/** A label such as the sale takes ever new values. The oldest go, which Prometheus reads as a series that has ended. */
const MAX_LABELS = 200;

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
    if (cell) {
      cell.count += amount;
      return;
    }
    const [oldest] = cells().set(value, { count: amount }).keys();
    if (cells().size > MAX_LABELS) cells().delete(oldest as string | number);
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
