import { eq, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { products, variants } from '@/db/schema/catalog';
import { items } from '@/db/schema/sales';
import { transaction } from '@/db/transaction';
import type { Actor } from '@/lib/admin/actor';
import { logChange } from '@/lib/admin/changes';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { now } from '@/lib/platform/clock';

const nextVersion = { version: sql`${products.version} + 1` };

/** Orders come only through sales, so this covers them too. */
export async function isInASale(db: Db, productId: string): Promise<boolean> {
  return (await db.$count(items, eq(items.productId, productId))) > 0;
}

/** Deletes a product or, if a sale has ever had it, archives it. */
export function removeProduct(id: string, actor: Actor): Promise<Result<'deleted' | 'archived'>> {
  return transaction(async (tx) => {
    const [product] = await tx.select().from(products).where(eq(products.id, id)).for('update');
    if (!product) return refuse('not_found');
    const outcome = (await isInASale(tx, id)) ? 'archived' : 'deleted';
    if (outcome === 'archived') {
      await tx
        .update(products)
        .set({ archivedAt: now(), ...nextVersion })
        .where(eq(products.id, id));
    } else {
      await tx.delete(variants).where(eq(variants.productId, id));
      await tx.delete(products).where(eq(products.id, id));
    }
    await logChange(tx, actor, `product.${outcome}`, product.title);
    return ok(outcome);
  });
}

export function restoreProduct(id: string, actor: Actor): Promise<Result<null>> {
  return transaction(async (tx) => {
    const [product] = await tx.select().from(products).where(eq(products.id, id)).for('update');
    if (!product) return refuse('not_found');
    await tx
      .update(products)
      .set({ archivedAt: null, ...nextVersion })
      .where(eq(products.id, id));
    await logChange(tx, actor, 'product.restored', product.title);
    return ok(null);
  });
}
