'use server';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import { adminAction } from '@/app/_lib/admin';
import { productForm } from '@/lib/catalog/product-form';
import { removeProduct, restoreProduct } from '@/lib/catalog/remove-product';
import { saveProduct } from '@/lib/catalog/save-product';
import { localePath } from '@/lib/domain/locale';

const byId = z.object({ id: z.string() });

export const save = adminAction(productForm, async ({ draft, opened }, { actor, locale }) => {
  const saved = await saveProduct(draft, opened, actor);
  if (saved.ok && !opened) redirect(localePath(locale, '/admin/products'));
  return saved;
});

export const remove = adminAction(byId, async ({ id }, { actor, locale }) => {
  const removed = await removeProduct(id, actor);
  if (removed.ok && removed.value === 'deleted') redirect(localePath(locale, '/admin/products'));
  return removed;
});

export const restore = adminAction(byId, ({ id }, { actor }) => restoreProduct(id, actor));
