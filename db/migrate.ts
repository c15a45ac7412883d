import { join } from 'node:path';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { drizzle } from 'drizzle-orm/mysql2';
import { migrate as applyMigrations } from 'drizzle-orm/mysql2/migrator';
import type { RowDataPacket } from 'mysql2';
import { drizzleOptions, pool } from './client';
import { shop } from './schema/shop';

const migrations = { migrationsFolder: join(import.meta.dirname, 'migrations') };

/** Drizzle's stamp of the last migration that this program has. */
export function schemaVersion(): number {
  return Math.max(...readMigrationFiles(migrations).map(({ folderMillis }) => folderMillis));
}

/** Brings the ledger up to this program's schema, and refuses a newer one. Instances that start together take turns. */
export async function migrate(): Promise<void> {
  const connection = await pool().promise().getConnection();
  try {
    await connection.query("select get_lock(left(concat('migrate:', database()), 64), 3600)");
    const session = drizzle(connection, drizzleOptions);
    await applyMigrations(session, migrations);
    const [later] = await connection.query<RowDataPacket[]>('select 1 from __drizzle_migrations where created_at > ?', [
      schemaVersion(),
    ]);
    if (later.length > 0) {
      throw new Error(
        'This database belongs to a newer version of Doorbuster. Upgrade this program, or restore a backup from before the upgrade.',
      );
    }
    // Looked for first, so that a starting process never waits for a lock on the row.
    if ((await session.$count(shop)) === 0) await session.insert(shop).values({ id: 1 });
  } finally {
    // Ending the session gives the lock back.
    connection.destroy();
  }
}
