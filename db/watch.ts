import { createConnection, type Connection, type RowDataPacket } from 'mysql2';
import { unavailable } from '@/lib/platform/faults';
import { shared } from '@/lib/platform/shared';
import { noteTrouble } from '@/lib/platform/trouble';
import { connectionOptions, sever, socketOf } from './connect';

// A timeout cannot tell a long statement from a dead connection, so after a silence the server is asked which it is.
// Time is counted in ticks, which stop while this process is itself too busy to hear an answer.
const TICK_MS = 100;
const ASK_AFTER = 4;
const ANSWER_WITHIN = 12;
const TROUBLE_AFTER = 10;
/** Once or twice, the statement or its reply may have been on its way. */
const LOST_AFTER_SIGHTINGS = 3;

interface Wait {
  /** Unset while waiting for one. */
  connection?: Connection;
  fail: (error: Error) => void;
  age: number;
  silence: number;
  bytesRead?: number;
  seenIdle: number;
}

class Watch {
  private openedSinceLoss = new WeakSet<Connection>();
  private readonly waits = new Set<Wait>();
  private readonly timer = setInterval(this.tick.bind(this), TICK_MS).unref();
  private question?: { connection: Connection; age: number; othersAnswered: boolean };

  /** The outcome of `work`, unless the server has gone silent or has lost it. */
  over<Value>(work: Promise<Value>, connection?: Connection): Promise<Value> {
    return new Promise((resolve, fail) => {
      const wait: Wait = { connection, fail, age: 0, silence: 0, seenIdle: 0 };
      this.waits.add(wait);
      work.then(
        (value) => {
          this.waits.delete(wait);
          if (connection && this.question) this.question.othersAnswered = true;
          resolve(value);
        },
        (error: unknown) => {
          this.waits.delete(wait);
          fail(error as Error);
        },
      );
    });
  }

  noteOpened(connection: Connection): void {
    this.openedSinceLoss.add(connection);
  }

  /** Whatever killed one connection has likely killed all that were open then. */
  distrusts(connection: Connection): boolean {
    return !this.openedSinceLoss.has(connection);
  }

  close(): void {
    clearInterval(this.timer);
    this.endQuestion();
  }

  private tick(): void {
    for (const wait of this.waits) {
      const bytesRead = wait.connection && socketOf(wait.connection).bytesRead;
      if (bytesRead !== (wait.bytesRead ?? bytesRead)) wait.silence = wait.seenIdle = 0;
      wait.bytesRead = bytesRead;
      wait.silence++;
      if (++wait.age >= TROUBLE_AFTER && wait.connection) noteTrouble();
    }
    if (!this.question) {
      const silent = [...this.waits].filter((wait) => wait.silence >= ASK_AFTER);
      if (silent.length > 0) this.ask(silent);
    } else if (++this.question.age >= ANSWER_WITHIN) {
      if (!this.question.othersAnswered) for (const wait of this.waits) this.giveUp(wait);
      this.endQuestion();
    }
  }

  private ask(silent: Wait[]): void {
    const connection = createConnection(connectionOptions()).on('error', () => undefined);
    const question = { connection, age: 0, othersAnswered: false };
    this.question = question;
    connection.query<RowDataPacket[]>('show processlist', (error, threads) => {
      if (this.question !== question) return;
      if (error) {
        // A refusal of the server's own, such as "too many connections", shows that it is there.
        question.othersAnswered ||= error.errno !== undefined && error.errno > 0;
        return;
      }
      this.question = undefined;
      connection.end();
      const working = new Set(threads.filter(({ Command }) => Command !== 'Sleep').map(({ Id }) => Number(Id)));
      for (const wait of silent.filter((each) => this.waits.has(each))) {
        const idle = wait.connection !== undefined && !working.has(wait.connection.threadId);
        wait.seenIdle = idle ? wait.seenIdle + 1 : 0;
        wait.silence = idle ? 1 : 0;
        if (wait.seenIdle >= LOST_AFTER_SIGHTINGS) this.giveUp(wait);
      }
    });
  }

  private endQuestion(): void {
    if (this.question) sever(this.question.connection);
    this.question = undefined;
  }

  private giveUp(wait: Wait): void {
    this.openedSinceLoss = new WeakSet();
    this.waits.delete(wait);
    noteTrouble();
    if (wait.connection) sever(wait.connection);
    wait.fail(unavailable('The ledger', 'it does not answer'));
  }
}

export const watch = shared(
  'ledger-watch',
  () => new Watch(),
  (opened) => {
    opened.close();
  },
);
