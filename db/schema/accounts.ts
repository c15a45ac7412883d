import { index, mysqlEnum, mysqlTable } from 'drizzle-orm/mysql-core';
import { defaultLocale, locales } from '../../lib/domain/locale';
import { count, exact, id, instant, words } from '../columns';

export const accounts = mysqlTable(
  'accounts',
  {
    id: id().primaryKey(),
    /** In lower case. */
    email: exact(254).notNull().unique(),
    name: words(200).notNull().default(''),
    passwordHash: exact(200),
    role: mysqlEnum(['shopper', 'admin']).notNull().default('shopper'),
    /** `demo` accounts come with the demo, `test` accounts from the command line. */
    kind: mysqlEnum(['real', 'demo', 'test']).notNull().default('real'),
    locale: mysqlEnum(locales).notNull().default(defaultLocale),
    /** Carried in the session cookie; raising it signs the account out everywhere. */
    sessionVersion: count().notNull().default(0),
    createdAt: instant().notNull(),
    verifiedAt: instant(),
    blockedAt: instant(),
    deletedAt: instant(),
  },
  (table) => [index('accounts_blocked').on(table.blockedAt)],
);
