import { bigint, index, mysqlEnum, mysqlTable, primaryKey, unique } from 'drizzle-orm/mysql-core';
import { exact, id, instant, money, serial, words } from '../columns';

/** Append-only. An account's entries in a currency add up to its balance. */
export const creditEntries = mysqlTable(
  'credit_entries',
  {
    id: serial().autoincrement().primaryKey(),
    accountId: id().notNull(),
    currency: exact(3).notNull(),
    amount: bigint({ mode: 'number' }).notNull(),
    /** `demo` is the credit that accounts get while the shop is a demo, and its removal. */
    kind: mysqlEnum(['granted', 'spent', 'refunded', 'demo']).notNull(),
    /** What makes a repeat act once: the id of the grant, payment or refund. */
    reference: exact(150).notNull(),
    orderId: id(),
    note: words(200).notNull().default(''),
    at: instant().notNull(),
  },
  (table) => [
    unique('credit_entries_once').on(table.accountId, table.kind, table.reference),
    index('credit_entries_account').on(table.accountId),
  ],
);

export const creditBalances = mysqlTable(
  'credit_balances',
  { accountId: id().notNull(), currency: exact(3).notNull(), balance: money().notNull() },
  (table) => [primaryKey({ columns: [table.accountId, table.currency] })],
);
