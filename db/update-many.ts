import { getTableColumns, getTableName, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { MySqlColumn, MySqlTable } from 'drizzle-orm/mysql-core';
import { escape, escapeId } from 'mysql2';
import { chunks } from '@/lib/domain/collections';
import type { Db } from './client';

/** The server tries a `case`'s branches one by one for each row. */
const ROWS_PER_STATEMENT = 200;

/** Gives each row, found by its `key`, its own values for the columns that the first row has. */
export async function updateMany<Table extends MySqlTable>(
  db: Db,
  table: Table,
  key: keyof Table['$inferSelect'] & string,
  rows: readonly Partial<Table['$inferSelect']>[],
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns: Record<string, MySqlColumn> = getTableColumns(table);
  const quote = (name: string): string => escapeId(toSnakeCase(name));
  const value = (row: Record<string, unknown>, name: string): string =>
    row[name] == null ? 'null' : escape((columns[name] as MySqlColumn).mapToDriverValue(row[name]) as string);
  const names = Object.keys(first).filter((name) => name !== key);

  for (const chunk of chunks(rows, ROWS_PER_STATEMENT)) {
    const sets = names.map((name) => {
      const branches = chunk.map((row) => `when ${value(row, key)} then ${value(row, name)}`);
      return `${quote(name)} = case ${quote(key)} ${branches.join(' ')} end`;
    });
    const chosen = `${quote(key)} in (${chunk.map((row) => value(row, key)).join()})`;
    await db.execute(sql.raw(`update ${escapeId(getTableName(table))} set ${sets.join()} where ${chosen}`));
  }
}
