import { sql, type Column, type SQL } from 'drizzle-orm';

/** `inArray` for long lists: the driver expands one parameter, where Drizzle would build an object for each value. */
export function oneOf(column: Column | SQL, values: readonly (string | number)[]): SQL {
  return values.length === 0 ? sql`false` : sql`${column} in (${sql.param(values)})`;
}
