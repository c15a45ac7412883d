import type { Locale } from '@/lib/domain/locale';
import * as en from './en';
import * as zh from './zh';

export type Messages = typeof en;

export const messages: Record<Locale, Messages> = { en: { ...en }, zh: { ...zh } };

declare module 'next-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}
