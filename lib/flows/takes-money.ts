import { config } from '@/lib/platform/config';
import { currentShop } from '@/lib/shop/shop';

/** Whether a shopper without store credit has any way to pay. */
export async function takesMoney(): Promise<boolean> {
  return Boolean(config().STRIPE_SECRET_KEY ?? (await currentShop()).transferInstructions);
}
