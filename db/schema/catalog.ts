import { boolean, index, mysqlTable, primaryKey } from 'drizzle-orm/mysql-core';
import { bytes, count, exact, id, instant, json, money, prose, words } from '../columns';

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

/** Never changed or deleted: a picture's URL promises the same bytes for ever. */
export const pictures = mysqlTable('pictures', {
  /** The start of the uploaded file's SHA-256. */
  id: exact(32).primaryKey(),
  createdAt: instant().notNull(),
});

export const pictureFiles = mysqlTable(
  'picture_files',
  { pictureId: exact(32).notNull(), width: count().notNull(), webp: bytes().notNull() },
  (table) => [primaryKey({ columns: [table.pictureId, table.width] })],
);
