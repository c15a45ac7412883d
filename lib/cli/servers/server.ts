import { spawnSync, type ChildProcess } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise, type Supervised } from '../processes/supervise';
import { signalGroup, spawnTethered } from '../processes/tether';
import type { Program } from './programs';

const MAX_LOG_BYTES = 10 * 2 ** 20;

export interface ServerOptions {
  /** Absolute. The server's files, log and socket go under it. */
  dataDir: string;
  /** Also listens on this loopback port, with no password: for tests and benchmarks, never for a shop. */
  port?: number;
  /** More options for the server program, which override ours. */
  args?: string[];
}

interface Server {
  name: string;
  title: string;
  program: Program;
  argv0?: string;
  args: string[];
  dataDir: string;
  isReady: () => Promise<boolean>;
}

function commandOf(pid: number): string {
  if (process.platform !== 'linux') return spawnSync('ps', ['-ww', '-o', 'args=', '-p', `${pid}`]).stdout.toString();
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

// The server of a launcher that was killed may still be shutting down, and two must never share their files.
async function endPredecessor(pidFile: string, files: string): Promise<void> {
  const pid = existsSync(pidFile) ? Number(readFileSync(pidFile, 'utf8')) : 0;
  // Process ids are reused, so it is known by the folder on its command line.
  for (let tries = 0; pid > 0 && tries < 400 && commandOf(pid).includes(files); tries++) {
    signalGroup(pid, 'SIGKILL');
    await sleep(25);
  }
}

/** Runs a private server whose files are in `dataDir/name`, with its output in `dataDir/logs`. */
export async function startServer(server: Server): Promise<Supervised> {
  const { name, title, program, argv0, args, dataDir, isReady } = server;
  const logFile = join(dataDir, 'logs', `${name}.log`);
  const pidFile = join(dataDir, 'run', `${name}.pid`);
  for (const folder of [name, 'logs', 'run']) mkdirSync(join(dataDir, folder), { recursive: true, mode: 0o700 });
  await endPredecessor(pidFile, join(dataDir, name));

  function spawn(): ChildProcess {
    if (existsSync(logFile) && statSync(logFile).size > MAX_LOG_BYTES) renameSync(logFile, `${logFile}.old`);
    const log = openSync(logFile, 'a');
    const env = { ...process.env, ...program.env };
    const child = spawnTethered(program.path, args, { argv0, env, stdio: ['ignore', log, log] });
    closeSync(log);
    writeFileSync(pidFile, `${child.pid}`);
    return child;
  }
  const explain = (): string =>
    `The end of ${logFile}:\n${readFileSync(logFile, 'utf8').trimEnd().split('\n').slice(-15).join('\n')}`;
  return supervise({ name: title, spawn, isReady, explain });
}
