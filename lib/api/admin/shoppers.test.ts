import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { db } from '@/db/client';
import { orders } from '@/db/schema/orders';
import { buyersAtSameAddress } from '@/lib/admin/shopper-history';
import { addressKey } from '@/lib/orders/shared-addresses';
import { newAdmin, newShopper } from '@/test/accounts';
import { callAsAdmin } from '@/test/admin';
import { api } from '@/test/api';
import { newBuyers, newSale, useWorker } from '@/test/sales';

useWorker();

const block = ({ id }, blocked) => callAsAdmin('PUT', `/api/admin/shoppers/${id}/block`, { blocked });
const emailsIn = async (view) =>
  (await callAsAdmin('GET', `/api/admin/shoppers?view=${view}`)).body.shoppers.map(({ email }) => email).sort();

test('a block stops a pass already issued, and new ones, until it is lifted', async () => {
  const sale = await newSale();
  const [buyer] = await newBuyers(sale, 1);
  await block(buyer, true);
  expect(await buyer.claim()).toMatchObject({ code: 'blocked' });
  expect((await api('POST', `/api/sales/${sale.id}/pass`, { cookie: buyer.cookie })).body.code).toBe('blocked');
  expect(await emailsIn('blocked')).toEqual([buyer.email]);
  await block(buyer, false);
  await expect.poll(() => buyer.claim()).toMatchObject({ state: 'ordered' });
});

test('an admin cannot be blocked', async () => {
  expect((await block(await newAdmin(), true)).body).toMatchObject({ code: 'conflict', reason: 'is_admin' });
});

test('a grant sent five times at once is given once, and its id cannot be used for another amount', async () => {
  const { id } = await newShopper();
  const grant = (amount) =>
    callAsAdmin('POST', `/api/admin/shoppers/${id}/credit`, { grantId: 'g', amount, currency: 'EUR' });
  const answers = await Promise.all(Array.from({ length: 5 }, () => grant(820)));
  expect(answers.map(({ body }) => body.credit.EUR)).toEqual([820, 820, 820, 820, 820]);
  expect((await grant(900)).status).toBe(409);
  expect((await grant(-1)).body).toMatchObject({ code: 'invalid', field: 'amount' });
});

test('winners of one sale at one address are flagged, however they spell it', async () => {
  const [sale, otherSale] = [await newSale({ limitPerBuyer: 2 }), await newSale()];
  const [ann, bob, neighbour] = await newBuyers(sale, 3);
  const [elsewhere] = await newBuyers(otherSale, 1);
  const home = { name: 'Ann', line1: '12 Rue Émile', line2: 'Apt. 3', city: 'Paris', country: 'FR' };
  const nextDoor = { ...home, line2: 'Apt. 4' };
  for (const [buyer, address] of [
    [ann, home],
    [bob, { name: 'Bob', line1: '12, rue emile, apt 3', city: 'PARIS', country: 'FR' }],
    [neighbour, nextDoor],
    [neighbour, nextDoor],
    [elsewhere, home],
  ]) {
    const { id } = await buyer.order();
    await db()
      .update(orders)
      .set({ address, addressKey: addressKey(address) })
      .where(eq(orders.id, id));
  }
  expect(await emailsIn('flagged')).toEqual([ann.email, bob.email].sort());
  expect(await buyersAtSameAddress(ann.id)).toEqual([{ id: bob.id, email: bob.email }]);
  const { shoppers } = (await callAsAdmin('GET', '/api/admin/shoppers')).body;
  expect(shoppers.find(({ id }) => id === ann.id)).toMatchObject({ orders: 1, sharesAddress: true });
  expect(shoppers.find(({ id }) => id === neighbour.id)).toMatchObject({ orders: 2, sharesAddress: false });
});
