import { insertMany } from '@/db/insert-many';
import { sales } from '@/db/schema/sales';
import { segments } from '@/db/schema/stock';
import { transaction } from '@/db/transaction';
import type { Actor } from '@/lib/admin/actor';
import { logChange } from '@/lib/admin/changes';
import { range } from '@/lib/domain/collections';
import { ok, type Result } from '@/lib/domain/result';
import type { Sale } from '@/lib/domain/sale';
import { now } from '@/lib/platform/clock';
import { newId } from '@/lib/platform/ids';
import { newDrawSeed } from '@/lib/sales/draw-seed';
import type { SaleInput } from '@/lib/sales/sale-input';
import { readSale } from '@/lib/sales/sales';
import { warmDoor } from './catch-up-door';
import { firstWaveAt, planItems, stockSale } from './stock-sale';

/** Stores a sale and, unless it is a draft, warms the door with it. `input` has passed `saleInputSchema`. */
export async function createSale(
  input: SaleInput,
  actor: Actor,
  { draft = false, demo = false } = {},
): Promise<Result<Sale, 'invalid'>> {
  const { items: _items, ...settings } = input;
  const id = newId();
  const created = await transaction(async (tx) => {
    const planned = await planItems(tx, input, demo);
    if (!planned.ok) return planned;
    const at = now();
    await tx.insert(sales).values({
      ...settings,
      ...(input.drawAt !== null && newDrawSeed()),
      id,
      demo,
      createdAt: at,
      publishedAt: draft ? null : at,
      nextWaveAt: firstWaveAt(input.items),
    });
    await insertMany(
      tx,
      segments,
      range(input.segments).map((segment) => ({ saleId: id, segment, version: 1 })),
    );
    await stockSale(tx, { id, segments: input.segments }, planned.value);
    await logChange(tx, actor, draft ? 'sale.drafted' : 'sale.published', input.title);
    return ok((await readSale(tx, id)) as Sale);
  });
  if (created.ok) await warmDoor(id);
  return created;
}
