import { db } from '@/db/client';
import { findOrder } from '@/lib/orders/orders';
import { api } from './api';

export const address = { name: 'Ada Example', line1: '1 Main Street', city: 'Springfield', country: 'US' };

/** Pays an order through the API, with credit unless `body` says otherwise, and answers the HTTP response. */
export const pay = ({ cookie }, orderId, body = {}, call = api) =>
  call('POST', `/api/orders/${orderId}/payments`, { cookie, body: { method: 'credit', address, ...body } });

export const cancel = ({ cookie }, orderId, call = api) => call('POST', `/api/orders/${orderId}/cancel`, { cookie });

export const orderNow = (orderId) => findOrder(db(), orderId);
