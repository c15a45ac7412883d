import { readFileSync } from 'node:fs';
import type { Measures } from './figures';

const MICROSECONDS_PER_TICK = 10_000;

function cpuMicroseconds(pid: number): number {
  const [, fields = ''] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ');
  const [user, system] = fields.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * MICROSECONDS_PER_TICK;
}

/** Starts counting, and answers the function that gives each process's CPU time since then, in µs for one of `count`. */
export function meterCpu(pids: Record<string, number>): (count: number) => Measures {
  const before = Object.entries(pids).map(([name, pid]) => ({ name, pid, used: cpuMicroseconds(pid) }));
  return (count) =>
    Object.fromEntries(before.map(({ name, pid, used }) => [`${name}CpuUs`, (cpuMicroseconds(pid) - used) / count]));
}

export function residentMegabytes(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
