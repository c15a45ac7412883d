import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { db } from '@/db/client';
import { outbox } from '@/db/schema/mail';
import { sales } from '@/db/schema/sales';
import { DAY, HOUR, MINUTE } from '@/lib/domain/time';
import { now } from '@/lib/platform/clock';
import { newAccount } from '@/test/accounts';
import { api } from '@/test/api';
import { orderRow } from '@/test/order-rows';
import { inMs, newSale } from '@/test/sales';
import { queuePayReminders } from './pay-reminders';
import { queueSaleReminders } from './sale-reminders';

const mailFor = ({ id }) => db().select().from(outbox).where(eq(outbox.accountId, id));
const byThreeWorkers = (round) => Promise.all([round(), round(), round()]);
const remind = (sale, { cookie }, method = 'POST') => api(method, `/api/sales/${sale.id}/reminder`, { cookie });

test('an order that is unpaid halfway to its deadline gets one reminder, and no other order gets any', async () => {
  const [sale, buyer] = [await newSale(), await newAccount()];
  const late = { createdAt: now() - 20 * MINUTE, payBy: now() + 10 * MINUTE };
  const due = await orderRow(sale, buyer.id, late);
  await orderRow(sale, buyer.id, { ...late, state: 'paid' });
  await orderRow(sale, buyer.id, { createdAt: now() - 10 * MINUTE, payBy: now() + 20 * MINUTE });
  await byThreeWorkers(queuePayReminders);
  await queuePayReminders();
  expect(await mailFor(buyer)).toMatchObject([
    { kind: 'pay_reminder', payload: { orderId: due.id }, staleAt: due.payBy },
  ]);
});

test('a long hold from the line is reminded at its own halfway, also while a provider is awaited', async () => {
  const [sale, buyer] = [await newSale({ standbyHoldSeconds: 7200 }), await newAccount()];
  const payBy = now() + HOUR;
  await orderRow(sale, buyer.id, { createdAt: payBy - 2 * HOUR, payBy, releaseAt: payBy + MINUTE });
  await queuePayReminders();
  expect(await mailFor(buyer)).toMatchObject([{ kind: 'pay_reminder', staleAt: payBy }]);
});

test('a reminder goes out once, and follows the opening when that is moved', async () => {
  const sale = await newSale({ opensAt: inMs(HOUR), closesAt: inMs(DAY) });
  const [shopper, withdrawn] = [await newAccount(), await newAccount()];
  const openIn = async (ms) => {
    await db()
      .update(sales)
      .set({ opensAt: now() + ms })
      .where(eq(sales.id, sale.id));
    await byThreeWorkers(queueSaleReminders);
    return mailFor(shopper);
  };
  for (const account of [shopper, shopper, withdrawn]) expect((await remind(sale, account)).status).toBe(200);
  await remind(sale, withdrawn, 'DELETE');

  expect(await openIn(HOUR)).toEqual([]);
  expect(await openIn(2 * MINUTE)).toMatchObject([{ kind: 'sale_reminder', payload: { saleId: sale.id } }]);
  await remind(sale, shopper);
  expect(await openIn(10 * MINUTE)).toHaveLength(1);
  expect(await mailFor(withdrawn)).toEqual([]);
});

test('there is no reminder for a sale that is open or unknown', async () => {
  const shopper = await newAccount();
  expect((await remind(await newSale(), shopper)).body).toMatchObject({ reason: 'already_open' });
  expect((await remind({ id: 'unknown' }, shopper)).status).toBe(404);
});
