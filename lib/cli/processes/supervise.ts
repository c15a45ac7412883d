import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from '../output';
import { signalGroup } from './tether';

const STOP_MS = 20_000;
const RESTART_MS = { first: 100, longest: 2000 };
/** A child that lasts this long was healthy, so its next restart is quick again. */
const HEALTHY_MS = 10_000;

interface Service {
  name: string;
  spawn: () => ChildProcess;
  /** Asked again and again after the first start, for as long as the child lives. */
  isReady: () => boolean | Promise<boolean>;
  /** What to tell the user when the first start fails. */
  explain: () => string;
}

export interface Supervised {
  /** Of the process that runs now. If that one is killed, another is started. */
  pid: () => number;
  /** Ends it for good. */
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;

/** Starts a service, waits until it is ready, and from then on starts it again whenever it dies. */
export async function supervise({ name, spawn, isReady, explain }: Service): Promise<Supervised> {
  let child = spawn();
  await once(child, 'spawn');
  while (isRunning(child) && !(await isReady())) await sleep(25);
  if (!isRunning(child)) throw new Error(`${name} did not start. ${explain()}`);

  let stopping = false;
  async function keepAlive(): Promise<void> {
    for (let pause = RESTART_MS.first; !stopping; pause = Math.min(pause * 2, RESTART_MS.longest)) {
      const since = performance.now();
      const ending = await once(child, 'exit').then(([code, signal]) => signal ?? `exit code ${code}`, String);
      if (stopping) return;
      if (performance.now() - since > HEALTHY_MS) pause = RESTART_MS.first;
      say(`${name} died (${ending}), and is started again.`);
      await sleep(pause);
      if (!stopping) child = spawn();
    }
  }
  void keepAlive();

  return {
    pid: () => child.pid as number,
    async stop(signal = 'SIGTERM') {
      stopping = true;
      if (!isRunning(child)) return;
      const deadline = setTimeout(signalGroup, STOP_MS, child.pid as number, 'SIGKILL');
      child.kill(signal);
      await once(child, 'exit');
      clearTimeout(deadline);
    },
  };
}
