import { drizzle } from 'drizzle-orm/mysql2';
import pRetry, { AbortError } from 'p-retry';
import { rootCause } from '@/lib/platform/faults';
import { drizzleOptions, pool, type Db } from './client';

declare const inTransaction: unique symbol;

/** What a step takes when it is only correct inside a transaction. */
export type Tx = Db & { [inTransaction]: true };

/** Deadlock, lock timeout, and MariaDB's "record has changed since last read". */
const RETRIED = new Set([1213, 1205, 1020]);
const DUPLICATE_KEY = 1062;

// Not Drizzle's own `transaction`: that keeps the connection when BEGIN fails, and hides the fault when ROLLBACK does.
async function attempt<Value>(begin: string[], work: (tx: Tx) => Promise<Value>): Promise<Value> {
  const connection = await pool().promise().getConnection();
  try {
    for (const statement of begin) await connection.query(statement);
    const value = await work(drizzle(connection, drizzleOptions) as Db as Tx);
    await connection.query('commit');
    return value;
  } catch (error) {
    await connection.query('rollback').catch(() => {
      connection.destroy();
    });
    throw error;
  } finally {
    connection.release();
  }
}

/**
 * Runs `work` at READ COMMITTED, and again from the start after a deadlock or lock timeout, so it must have no effect
 * outside MySQL. Returning commits, a refusal included: check first, then write.
 */
export function transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
  return pRetry(
    () =>
      attempt(['begin'], work).catch((error: unknown) => {
        throw RETRIED.has(rootCause(error).errno ?? 0) ? error : new AbortError(error as Error);
      }),
    { retries: 4, minTimeout: 10, randomize: true },
  );
}

/** Runs reads that all see the ledger as of one moment, without taking a lock. */
export function snapshot<Value>(read: (tx: Tx) => Promise<Value>): Promise<Value> {
  return attempt(
    ['set transaction isolation level repeatable read', 'start transaction with consistent snapshot, read only'],
    read,
  );
}

export function isDuplicateKey(error: unknown): boolean {
  return rootCause(error).errno === DUPLICATE_KEY;
}
