import { boolean, index, mysqlTable } from 'drizzle-orm/mysql-core';
import { count, exact, id, instant, json, money, prose, words } from '../columns';

export const products = mysqlTable('products', {
  id: id().primaryKey(),
  version: count().notNull().default(0),
  title: words(200).notNull(),
  description: prose().notNull(),
  /** In gallery order. */
  pictureIds: json<string[]>().notNull(),
  demo: boolean().notNull().default(false),
  createdAt: instant().notNull(),
  archivedAt: instant(),
});

export const variants = mysqlTable(
  'variants',
  {
    id: id().primaryKey(),
    productId: id()
      .notNull()
      .references(() => products.id),
    position: count().notNull(),
    sku: exact(64).notNull().unique(),
    /** Such as "Size M". Empty for a product that comes one way only. */
    name: words(200).notNull(),
    listPrice: money().notNull(),
    currency: exact(3).notNull(),
    archivedAt: instant(),
  },
  (table) => [index('variants_product').on(table.productId, table.position)],
);
