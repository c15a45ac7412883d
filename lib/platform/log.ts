import { pino } from 'pino';
import { config } from './config';
import { rootCause } from './faults';
import { shared } from './shared';

// Drizzle's errors quote the query's parameters, MySQL's quote values, and ioredis attaches the command's arguments.
function describeError(error: unknown): object {
  const cause = rootCause(error);
  const frames = cause.stack?.split('\n').filter((line) => line.startsWith('    at '));
  return { code: cause.code, message: cause.sqlState ? undefined : cause.message, stack: frames?.join('\n') };
}

/** JSON lines. Log ids, never addresses, names or tokens; pass an error as `err`. */
export const log = shared('log', () => pino({ level: config().LOG_LEVEL, serializers: { err: describeError } }));
