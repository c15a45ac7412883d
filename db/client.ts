import { drizzle, type MySql2Database } from 'drizzle-orm/mysql2';
import { createPool, type Pool } from 'mysql2';
import { config } from '@/lib/platform/config';
import { privateSocket } from '@/lib/platform/private-socket';
import { shared } from '@/lib/platform/shared';

/** The pool or a transaction: what a step takes when it may run in either. */
export type Db = Omit<MySql2Database, 'transaction'>;

// The timeouts are short so that a frozen process loses its locks, and cannot stop a sale.
const SESSION = [
  'set session transaction isolation level read committed',
  "set time_zone = '+00:00', innodb_lock_wait_timeout = 3, sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY,NO_ENGINE_SUBSTITUTION'",
];

function openPool(): Pool {
  const { DATABASE_URL } = config();
  const pool = createPool({
    ...(DATABASE_URL
      ? { uri: DATABASE_URL }
      : { socketPath: privateSocket('mysql'), user: 'root', database: 'doorbuster' }),
    charset: 'utf8mb4',
    timezone: 'Z',
    connectionLimit: 16,
    queueLimit: 2000,
    connectTimeout: 1500,
    trace: false,
  });
  pool.on('connection', (connection) => {
    for (const statement of SESSION) {
      connection.query(statement, (error) => {
        if (error) connection.destroy();
      });
    }
  });
  return pool;
}

export const pool = shared('pool', openPool, (opened) => new Promise((resolve) => opened.end(resolve)));

export const drizzleOptions = { casing: 'snake_case' } as const;

export const db = shared('db', (): MySql2Database => drizzle(pool(), drizzleOptions));
