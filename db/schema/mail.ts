import { index, mysqlTable } from 'drizzle-orm/mysql-core';
import { count, exact, id, instant, json, serial } from '../columns';

/** Mail to send, written in the transaction that gave the reason for it. */
export const outbox = mysqlTable(
  'outbox',
  {
    id: serial().autoincrement().primaryKey(),
    kind: exact(32).notNull(),
    /** Lower goes first. */
    priority: count().notNull(),
    accountId: id(),
    payload: json<Record<string, string | number>>().notNull(),
    dueAt: instant().notNull(),
    /** After this the mail would mislead, and is dropped. */
    staleAt: instant(),
    attempts: count().notNull().default(0),
  },
  (table) => [index('outbox_due').on(table.priority, table.dueAt)],
);
