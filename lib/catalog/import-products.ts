import { inArray, or } from 'drizzle-orm';
import { insertMany } from '@/db/insert-many';
import { products, variants } from '@/db/schema/catalog';
import { isDuplicateKey, transaction, type Tx } from '@/db/transaction';
import type { Actor } from '@/lib/admin/actor';
import { logChange } from '@/lib/admin/changes';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { planImport, type CatalogRows } from './import-plan';
import type { ProductRow } from './product-file';

interface Imported {
  /** How many of the file's SKUs the catalog lacked, and had. */
  created: number;
  updated: number;
}

async function lockAffected(tx: Tx, rows: ProductRow[]): Promise<CatalogRows> {
  const skus = rows.map((row) => row.sku);
  const owners = await tx.selectDistinct({ id: variants.productId }).from(variants).where(inArray(variants.sku, skus));
  const ownerIds = owners.map(({ id }) => id);
  const titles = [...new Set(rows.map((row) => row.title))];
  const affected = or(inArray(products.id, ownerIds), inArray(products.title, titles));
  const locked = await tx.select().from(products).where(affected).orderBy(products.id).for('update');
  const ids = locked.map(({ id }) => id);
  return { products: locked, variants: await tx.select().from(variants).where(inArray(variants.productId, ids)) };
}

/** Stores all of a file's rows or none. Importing a file again changes nothing more. */
export async function importProducts(
  rows: ProductRow[],
  { currency, dryRun }: { currency: string; dryRun: boolean },
  actor: Actor,
): Promise<Result<Imported, 'invalid' | 'conflict'>> {
  try {
    return await transaction(async (tx) => {
      const stored = await lockAffected(tx, rows);
      const plan = planImport(rows, currency, stored);
      if (!plan.ok) return plan;
      const known = new Set(stored.variants.map(({ id }) => id));
      const created = plan.value.variants.filter(({ id }) => !known.has(id));
      const updated = plan.value.variants.filter(({ id }) => known.has(id));
      const counts = { created: created.length, updated: updated.length };
      if (dryRun) return ok(counts);

      await insertMany(tx, products, plan.value.products, ['version', 'title', 'description', 'demo', 'archivedAt']);
      await insertMany(tx, variants, updated, ['name', 'listPrice', 'currency', 'archivedAt']);
      await insertMany(tx, variants, created);
      await logChange(tx, actor, 'products.imported', '', counts);
      return ok(counts);
    });
  } catch (error) {
    // Another admin stored one of these SKUs meanwhile.
    if (isDuplicateKey(error)) return refuse('conflict');
    throw error;
  }
}
