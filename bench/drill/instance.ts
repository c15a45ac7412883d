import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { signalGroup, spawnTethered } from '@/lib/cli/processes/tether';
import { cliEntry } from '@/lib/cli/project';
import type { Link } from './link';

const SKEWED_CLOCK = new URL('./skewed-clock.js', import.meta.url).href;

/** A web or worker process, started as a merchant would, with links of its own so that faults can single it out. */
export class Instance {
  /** When it last stopped being there, and when it was next ready, by `performance.now()`. */
  readonly absences: { from: number; to: number }[] = [];
  /** What it has written since this was last emptied. */
  output = '';
  private child?: ChildProcess;

  constructor(
    readonly role: 'web' | 'worker',
    readonly links: { mysql: Link; redis: Link },
    readonly settings: Record<string, string>,
  ) {}

  get isRunning(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  async start({ clockSkewMs = 0 } = {}): Promise<void> {
    const skew = clockSkewMs === 0 ? {} : { CLOCK_SKEW_MS: `${clockSkewMs}`, NODE_OPTIONS: `--import ${SKEWED_CLOCK}` };
    const child = spawnTethered(process.execPath, [cliEntry, this.role], {
      env: { ...process.env, ...this.settings, ...skew, NODE_ENV: 'production' },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (this.output += String(text)));
    await Promise.race([once(child, 'message'), once(child, 'close')]);
    if (!this.isRunning) throw new Error(`The ${this.role} process did not start:\n${this.output}`);
    const absence = this.absences.at(-1);
    if (absence?.to === Infinity) absence.to = performance.now();
  }

  signal(name: NodeJS.Signals): void {
    if (this.isRunning) signalGroup(this.child?.pid as number, name);
  }

  async kill(): Promise<void> {
    if (!this.isRunning) return;
    this.absences.push({ from: performance.now(), to: Infinity });
    this.signal('SIGKILL');
    await once(this.child as ChildProcess, 'exit');
  }
}
