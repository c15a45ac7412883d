import { useMessages } from 'next-intl';

/** The words for each reason that the sale's forms are refused with. */
export function useReasons(): Record<string, string> {
  return useMessages().saleForm.reasons;
}
