import { eq } from 'drizzle-orm';
import { db } from '@/db/client';
import { orders } from '@/db/schema/orders';
import { payments } from '@/db/schema/payments';
import { findOrder } from '@/lib/orders/orders';
import { now } from '@/lib/platform/clock';
import { api } from './api';

export const address = { name: 'Ada Example', line1: '1 Main Street', city: 'Springfield', country: 'US' };

/** Pays an order through the API, with credit unless `body` says otherwise, and answers the HTTP response. */
export const pay = ({ cookie }, orderId, body = {}, call = api) =>
  call('POST', `/api/orders/${orderId}/payments`, { cookie, body: { method: 'credit', address, ...body } });

export const cancel = ({ cookie }, orderId, call = api) => call('POST', `/api/orders/${orderId}/cancel`, { cookie });

export const orderNow = (orderId) => findOrder(db(), orderId);

/** Brings the end of an order's hold forward to now, keeping the time that it would wait for a provider. */
export async function endHold(orderId) {
  const { payBy, releaseAt, paymentId } = await orderNow(orderId);
  await db()
    .update(orders)
    .set({ payBy: now(), releaseAt: now() + releaseAt - payBy })
    .where(eq(orders.id, orderId));
  if (paymentId) await db().update(payments).set({ endsAt: now(), dueAt: now() }).where(eq(payments.id, paymentId));
}
