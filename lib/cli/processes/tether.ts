import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

/** Signals a child and whatever it started. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // They have all ended.
  }
}

/**
 * Starts a child that cannot outlive this process, even after `kill -9`: a shell waits for the end of a pipe that
 * only this process holds, and then stops it. Its process group is its own, so Ctrl-C does not reach it out of turn.
 */
export function spawnTethered(command: string, args: string[], options: SpawnOptions): ChildProcess {
  const child = spawn(command, args, { ...options, detached: true });
  const { pid } = child;
  if (pid === undefined) return child;
  const watcher = spawn('/bin/sh', ['-c', `read -r _; kill -s TERM -- -${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.once('exit', () => {
    watcher.kill('SIGKILL');
    signalGroup(pid, 'SIGKILL');
  });
  return child;
}

/** Runs a program to its end and answers its standard output. A failure quotes the end of all that it wrote. */
export async function run(command: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  const child = spawnTethered(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const written = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (text: string) => (written[stream] += text));
  }
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`${command} failed:\n${(written.stdout + written.stderr).slice(-4000)}`);
  return written.stdout;
}
