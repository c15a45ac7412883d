import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/mysql2';
import { migrate as applyMigrations } from 'drizzle-orm/mysql2/migrator';
import { drizzleOptions, pool } from './client';
import { shop } from './schema/shop';

/** Brings the ledger up to this program's schema. Instances that start together take turns. */
export async function migrate(): Promise<void> {
  const connection = await pool().promise().getConnection();
  try {
    await connection.query("select get_lock(left(concat('migrate:', database()), 64), 3600)");
    const session = drizzle(connection, drizzleOptions);
    await applyMigrations(session, { migrationsFolder: join(import.meta.dirname, 'migrations') });
    await session
      .insert(shop)
      .values({ id: 1 })
      .onDuplicateKeyUpdate({ set: { id: sql`id` } });
  } finally {
    // Ending the session gives the lock back.
    connection.destroy();
  }
}
