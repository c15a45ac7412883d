import { createHash } from 'node:crypto';
import type { RowDataPacket } from 'mysql2';
import type { PoolConnection } from 'mysql2/promise';
import retry from 'p-retry';
import { pool } from '@/db/client';
import { runLoop } from '@/lib/platform/loop';
import { secretFor } from '@/lib/platform/secret';

// Running instances show themselves by two named locks, which MySQL drops when their holder dies: one for the shop
// and one for their secret. Only the holder of the second asks for the first, so whoever gets the lock of their
// secret but not that of the shop has met an instance with another secret.
const SHOP_LOCK = "left(concat('running:', database()), 64)";
const SECRET_LOCK = "left(concat(?, ':', database()), 64)";
const holds = (lock: string): string => `is_used_lock(${lock}) <=> connection_id() or get_lock(${lock}, 0)`;
const TAKE_LOCKS = `if(${holds(SECRET_LOCK)}, ${holds(SHOP_LOCK)} or not release_lock(${SECRET_LOCK}), true)`;

async function ask(connection: Pick<PoolConnection, 'query'>, question: string, values: string[]): Promise<boolean> {
  const [[row]] = await connection.query<RowDataPacket[]>({ sql: `select ${question} as yes`, timeout: 5000 }, values);
  return Boolean(row?.yes);
}

export function isShopRunning(): Promise<boolean> {
  return ask(pool().promise(), `is_used_lock(${SHOP_LOCK}) is not null`, []);
}

/** Counts this process among the shop's running instances until the signal. Refuses if theirs is another secret. */
export async function joinInstances(signal: AbortSignal): Promise<void> {
  const mark = createHash('sha256').update(secretFor('instance')).digest('hex').slice(0, 16);
  let connection: PoolConnection | undefined;
  function leave(): void {
    connection?.destroy();
    connection = undefined;
  }

  async function show(): Promise<void> {
    let welcome;
    try {
      if (!connection) {
        connection = await pool().promise().getConnection();
        // Frees the locks of a machine that has lost power.
        await connection.query('set wait_timeout = 30');
      }
      welcome = await ask(connection, TAKE_LOCKS, [mark, mark, mark]);
    } finally {
      if (!welcome) leave();
    }
    if (welcome) return;
    throw new Error(
      'Other running instances of this shop use another secret, and would refuse the sign-ins and passes of this one.\n' +
        'Set SHOP_SECRET to theirs: their own SHOP_SECRET, or the contents of "secret" in their DATA_DIR.',
    );
  }

  // A dying instance drops its two locks one after the other.
  await retry(show, { retries: 2, minTimeout: 100 });
  void runLoop({ name: 'presence', everyMs: 1000, run: show }, signal).finally(leave);
}
