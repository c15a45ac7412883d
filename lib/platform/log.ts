import { LRUCache } from 'lru-cache';
import { pino, type DestinationStream, type Logger } from 'pino';
import { config } from './config';
import { rootCause } from './faults';
import { shared } from './shared';

// Drizzle's errors quote the query's parameters, MySQL's quote values, and ioredis attaches the command's arguments.
function describeError(error: unknown): object {
  const cause = rootCause(error);
  const frames = cause.stack?.split('\n').filter((line) => line.startsWith('    at '));
  return { code: cause.code, message: cause.sqlState ? undefined : cause.message, stack: frames?.join('\n') };
}

const REPEAT_AFTER_MS = 10_000;

/** An outage fails the same work many times a second. Each kind of failure is written once in a while, with a count. */
export function createLog(level: string, destination?: DestinationStream): Logger {
  const written = new LRUCache<string, { at: number; repeats: number }>({ max: 200 });
  return pino(
    {
      level,
      serializers: { err: describeError },
      hooks: {
        logMethod(args, write) {
          const [fields, message] = args as [{ err?: unknown; loop?: string; route?: string } | undefined, string?];
          if (fields?.err === undefined) return write.apply(this, args);
          const { code, message: reason } = rootCause(fields.err);
          const kind = [message, fields.loop, fields.route, code ?? reason].join();
          const [last, at] = [written.get(kind), performance.now()];
          if (last && at - last.at < REPEAT_AFTER_MS) last.repeats++;
          else {
            written.set(kind, { at, repeats: 0 });
            write.call(this, { ...fields, repeats: last?.repeats || undefined }, message);
          }
        },
      },
    },
    destination,
  );
}

/** JSON lines. Log ids, never addresses, names or tokens; pass an error as `err`. */
export const log = shared('log', () => createLog(config().LOG_LEVEL));
