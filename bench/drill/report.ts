import { availableParallelism, cpus, loadavg } from 'node:os';
import { sumOf } from '@/lib/domain/collections';
import type { Options, Round } from './drill';
import { missesBound } from './story';

interface Row {
  fault: string;
  rounds: number;
  requests: number;
  turnedAway: number;
  paid: number;
  slowestAnswerMs: number;
  slowestResumeMs: number;
  /** Of the 2 s and 5 s bounds, which an overloaded machine misses too. */
  boundsMissed: number;
  violations: number;
}

export interface Report extends Omit<Options, 'only'> {
  machine: string;
  load: number;
  seconds: number;
  faults: Row[];
  total: Row;
  failed: Round[];
}

function rowOf(fault: string, rounds: Round[]): Row {
  const found = rounds.flatMap((round) => round.violations);
  const boundsMissed = found.filter(missesBound).length;
  return {
    fault,
    rounds: rounds.length,
    requests: sumOf(rounds, (round) => round.requests),
    turnedAway: sumOf(rounds, (round) => round.turnedAway),
    paid: sumOf(rounds, (round) => round.paid),
    slowestAnswerMs: Math.max(...rounds.map((round) => round.slowestAnswerMs)),
    slowestResumeMs: Math.max(...rounds.map((round) => round.resumedMs)),
    boundsMissed,
    violations: found.length - boundsMissed,
  };
}

export function reportOn({ only, ...options }: Options, rounds: Round[], ms: number): Report {
  const byFault = only.map((name) => [name, rounds.filter(({ fault }) => fault === name)] as const);
  return {
    ...options,
    machine: `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`,
    load: Number(loadavg()[1]?.toFixed(1)),
    seconds: Math.round(ms / 1000),
    faults: byFault.filter(([, played]) => played.length > 0).map(([name, played]) => rowOf(name, played)),
    total: rowOf('All', rounds),
    failed: rounds.filter(({ violations }) => violations.length > 0),
  };
}

const HEADINGS: Record<keyof Row, string> = {
  fault: 'Fault',
  rounds: 'Rounds',
  requests: 'Requests',
  turnedAway: 'Turned away',
  paid: 'Paid orders',
  slowestAnswerMs: 'Slowest answer, ms',
  slowestResumeMs: 'Slowest resume, ms',
  boundsMissed: 'Bounds missed',
  violations: 'Violations',
};

export function toMarkdown({ faults, total, seed, lanes, seconds, machine, load }: Report): string {
  const columns = Object.entries(HEADINGS).map(([key, heading], index) => {
    const cells = [heading, ...[...faults, total].map((row) => row[key as keyof Row].toLocaleString('en'))];
    const width = Math.max(...cells.map((cell) => cell.length));
    const padded = cells.map((cell) => (index === 0 ? cell.padEnd(width) : cell.padStart(width)));
    return padded.toSpliced(1, 0, (index === 0 ? '-' : ':').padStart(width, '-'));
  });
  const lines = (columns[0] ?? []).map((_, line) => `| ${columns.map((cells) => cells[line]).join(' | ')} |`);
  return `${lines.join('\n')}\n\nSeed ${seed}, lanes ${lanes}, ${seconds} s on ${machine}; load average ${load}.`;
}
