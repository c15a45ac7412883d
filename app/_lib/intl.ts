import { getRequestConfig } from 'next-intl/server';
import { locale as pageLocale } from 'next/root-params';
import { toLocale } from '@/lib/domain/locale';
import { messages } from '@/messages';

// A page's language is its root parameter, which keeps it cacheable. An action has none, and must pass `locale`.
export default getRequestConfig(async (asked) => {
  const locale = toLocale(asked.locale ?? (await pageLocale()));
  return { locale, messages: messages[locale], timeZone: 'UTC' };
});
