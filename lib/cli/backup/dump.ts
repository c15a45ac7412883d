import { escape, escapeId, type PoolConnection, type RowDataPacket } from 'mysql2';
import { pool } from '@/db/client';

const STATEMENT_CHARACTERS = 500_000;

/** A connection to destroy after use, since its session's settings are changed. */
export function ownConnection(): Promise<PoolConnection> {
  return new Promise((resolve, reject) => {
    pool().getConnection((error, connection) => (error ? reject(error) : resolve(connection)));
  });
}

export async function tablesOf(connection: PoolConnection): Promise<string[]> {
  const sql = "show full tables where table_type = 'BASE TABLE'";
  const [rows] = await connection.promise().query<RowDataPacket[]>({ sql, rowsAsArray: true });
  return rows.map((row) => String(row[0]));
}

// `escape` leaves Unicode's line separators as they are, and a statement must stay on one line.
const literal = (value: unknown): string =>
  escape(typeof value === 'string' && /[\u2028\u2029]/.test(value) ? Buffer.from(value) : (value as string));

async function* dumpTable(connection: PoolConnection, table: string): AsyncGenerator<string> {
  const session = connection.promise();
  const [[created]] = await session.query<RowDataPacket[]>('show create table ??', [table]);
  // Each server's default collation is unknown to the other. No column of text relies on it.
  const definition = String(created?.['Create Table']).replace(/utf8mb4_(0900|uca1400)_ai_ci/g, 'utf8mb4_general_ci');
  yield `${definition.replaceAll('\n', ' ')};\n`;

  const [stored] = await session.query<RowDataPacket[]>(
    `select column_name as name from information_schema.columns
     where table_schema = database() and table_name = ? and coalesce(generation_expression, '') = ''`,
    [table],
  );
  const columns = stored.map(({ name }) => escapeId(name)).join(',');
  const insert = (rows: string): string => `insert into ${escapeId(table)} (${columns}) values ${rows.slice(1)};\n`;
  const asStored = { rowsAsArray: true, dateStrings: true, supportBigNumbers: true };
  let rows = '';
  for await (const row of connection
    .query({ sql: `select ${columns} from ${escapeId(table)}`, ...asStored })
    .stream()) {
    rows += `,(${(row as unknown[]).map(literal).join(',')})`;
    if (rows.length < STATEMENT_CHARACTERS) continue;
    yield insert(rows);
    rows = '';
  }
  if (rows) yield insert(rows);
}

/** The whole ledger as of one instant, as SQL with a statement on each line. It locks no row. */
export async function* dumpLedger(): AsyncGenerator<string> {
  const connection = await ownConnection();
  try {
    await connection.promise().query('set session transaction isolation level repeatable read');
    await connection.promise().query('start transaction with consistent snapshot, read only');
    yield 'set names utf8mb4;\nset foreign_key_checks = 0;\n';
    for (const table of await tablesOf(connection)) yield* dumpTable(connection, table);
  } finally {
    connection.destroy();
  }
}
