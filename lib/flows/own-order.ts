import { db } from '@/db/client';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { findOrder, type Order } from '@/lib/orders/orders';
import { isId } from '@/lib/platform/ids';
import { limiter } from '@/lib/traffic/limiter';

// Each of these reaches the ledger.
const requests = limiter('orders', { tries: 300, seconds: 5 });

/** What every shopper's request about an order starts with. Another shopper's order is as good as none. */
export async function ownOrder(buyerId: string, orderId: string): Promise<Result<Order, 'not_found' | 'rate_limited'>> {
  const allowed = await requests.take(buyerId);
  if (!allowed.ok) return allowed;
  const order = isId(orderId) ? await findOrder(db(), orderId) : null;
  return order?.buyerId === buyerId ? ok(order) : refuse('not_found');
}
