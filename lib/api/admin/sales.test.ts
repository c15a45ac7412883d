import { beforeAll, expect, test } from 'vitest';
import { db } from '@/db/client';
import { products } from '@/db/schema/catalog';
import { sales } from '@/db/schema/sales';
import { createAdminToken } from '@/lib/admin/tokens';
import { api } from '@/test/api';
import { inMs, saleBody } from '@/test/sales';

let token;
beforeAll(async () => void (token = await createAdminToken('test')));
const post = (path, body = undefined) => api('POST', `/api/admin/sales${path}`, { token, body });
const item = { name: 'Cap', price: 100, stock: 1 };

test.each([
  ['title', { title: ' ' }],
  ['currency', { currency: 'DOLLARS' }],
  ['opensAt', { opensAt: '2027-01-08T12:00:00' }],
  ['closesAt', { closesAt: '2001-01-01T00:00:00Z' }],
  ['holdSeconds', { holdSeconds: 1 }],
  ['admissionFactor', { admissionFactor: 0.5 }],
  ['segments', { segments: 0 }],
  ['limitperbuyer', { limitperbuyer: 2 }],
  ['items', { items: [] }],
  ['items.0.price', { price: 49.9 }],
  ['items.0.stock', { stock: -1 }],
  ['items.0.name', { items: [{ price: 1, stock: 1 }] }],
  ['items.1.sku', { items: [item, { ...item, sku: 'unknown' }] }],
  ['items.0.waves.0.at', { waves: [{ at: '2001-01-01T00:00:00Z', stock: 1 }] }],
  ['drawAt', { drawAt: inMs(600_000), deductAt: 'payment' }],
  ['drawAt', { drawAt: inMs(600_000), waves: [{ at: inMs(600_000), stock: 1 }] }],
  ['shipsTo.0.country', { shipsTo: [{ country: 'UK' }] }],
  ['shipsTo.1.country', { shipsTo: [{ country: 'DE' }, { country: 'DE' }] }],
])('a sale with a bad %s is refused by that name, and nothing is stored', async (field, fields) => {
  const stored = async () => [await db().$count(sales), await db().$count(products)];
  const before = await stored();
  const { status, body } = await post('', saleBody(fields));
  expect({ status, ...body }).toMatchObject({ status: 400, code: 'invalid', field });
  expect(body.message).toContain(field);
  expect(await stored()).toEqual(before);
});

test('a sale is created as the shop shows it, with its times the same instant in any zone', async () => {
  const created = await post('', saleBody({ title: `"; drop? 张伟 \\ 🎉`, opensAt: '2020-01-08T20:00:00+08:00' }));
  expect(created.status).toBe(201);
  expect(created.body).toMatchObject({
    title: `"; drop? 张伟 \\ 🎉`,
    phase: 'open',
    opensAt: '2020-01-08T12:00:00.000Z',
    nextWaveAt: null,
    items: [{ name: 'Size M', price: 1000, state: 'available' }],
  });
  expect((await api('GET', `/api/sales/${created.body.id}`)).body).toEqual(created.body);
});

test('a sale is adjusted, paused and audited through the API', async () => {
  const name = `it's ? \\' :x`;
  const { id, items } = (await post('', saleBody({ items: [{ ...item, name }] }))).body;
  const adjust = (delta) => post(`/${id}/items/${items[0].id}/adjustments`, { adjustmentId: `by ${delta}`, delta });
  expect((await adjust(4)).status).toBe(200);
  expect(await adjust(-6)).toMatchObject({ status: 409, body: { code: 'insufficient_stock' } });
  expect((await post(`/${id}/pause`)).body.phase).toBe('paused');
  expect((await post('/unknown/pause')).status).toBe(404);
  await expect
    .poll(async () => (await api('GET', `/api/admin/sales/${id}/audit`, { token })).body)
    .toMatchObject({
      balanced: true,
      door: 'agrees',
      queued: 0,
      items: [{ name, total: 5, unreleased: 0, available: 5, held: 0, sold: 0, standby: 0 }],
    });
});

test('stock is adjusted however long the names of its sale and item are', async () => {
  const long = 'x'.repeat(200);
  const { id, items } = (await post('', saleBody({ title: long, items: [{ ...item, name: long }] }))).body;
  const adjusted = await post(`/${id}/items/${items[0].id}/adjustments`, { adjustmentId: 'more', delta: 4 });
  expect(adjusted).toMatchObject({ status: 200, body: { total: 5 } });
});
