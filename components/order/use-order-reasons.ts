import { useMessages } from 'next-intl';

/** Words for the refusals that an order's forms can meet. */
export function useOrderReasons(): Record<string, string> {
  return useMessages().order.reasons;
}
