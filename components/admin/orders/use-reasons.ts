import { useMessages } from 'next-intl';

/** Words for why something cannot be done to an order, as `Form` takes them. */
export function useReasons(): Record<string, string> {
  return useMessages().adminOrders.reasons;
}
