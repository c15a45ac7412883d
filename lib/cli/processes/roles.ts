import type { ChildProcess } from 'node:child_process';
import { log } from '@/lib/platform/log';
import { cliEntry } from '../project';
import { supervise, type Supervised } from './supervise';
import { spawnTethered } from './tether';

type Role = 'web' | 'worker';

/** Runs `doorbuster web` or `doorbuster worker` as a child, with `env` over this process's settings. */
export function startRole(args: [Role, ...string[]], env: Record<string, string> = {}): Promise<Supervised> {
  let ready = false;
  return supervise({
    name: `The ${args[0]} process`,
    spawn: (): ChildProcess =>
      spawnTethered(process.execPath, [cliEntry, ...args], {
        env: { ...process.env, ...env },
        stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      }).once('message', () => (ready = true)),
    isReady: () => ready,
    explain: () => 'Its own message is above.',
  });
}

/** The child's half of `startRole`. */
export function reportReady(role: Role): void {
  if (process.connected) process.send?.('ready');
  else log().info({ role }, 'ready');
}
