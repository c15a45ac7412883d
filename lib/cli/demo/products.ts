import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { db } from '@/db/client';
import type { DemoProduct } from '@/db/demo/products';
import { transaction } from '@/db/transaction';
import { createProduct, newSku } from '@/lib/catalog/create-product';
import { storePicture } from '@/lib/catalog/store-picture';
import { listVariants } from '@/lib/catalog/variants';
import { projectRoot } from '../project';

async function storeDrawing({ file, closeUp }: DemoProduct['drawing']): Promise<string[]> {
  const whole = await readFile(join(projectRoot, 'db/demo', file), 'utf8');
  const views = [whole, whole.replace(/viewBox="[^"]*"/, `width="1200" height="1200" viewBox="${closeUp}"`)];
  const stored = await Promise.all(views.map((svg) => storePicture(Buffer.from(svg))));
  return stored.map((picture) => {
    if (!picture.ok) throw new Error(`${file} could not be drawn`);
    return picture.value;
  });
}

/** The product's SKUs. It is added to the catalog if it is not there, or no longer. */
export async function skusOf({ title, description, listPrice, sizes, drawing }: DemoProduct): Promise<string[]> {
  const listed = (await listVariants(db())).filter((variant) => variant.title === title);
  if (listed.length > 0) return listed.map((variant) => variant.sku);

  const pictureIds = await storeDrawing(drawing);
  const variants = sizes.map((name) => ({ sku: newSku(), name, listPrice, currency: 'USD' }));
  await transaction((tx) => createProduct(tx, { title, description, pictureIds, demo: true, variants }));
  return variants.map((variant) => variant.sku);
}
