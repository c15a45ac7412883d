export const locales = ['en', 'zh'] as const;
export type Locale = (typeof locales)[number];
export const defaultLocale: Locale = 'en';

/** Each language's name for itself. */
export const localeNames: Record<Locale, string> = { en: 'English', zh: '简体中文' };

export function toLocale(value: unknown): Locale {
  return locales.find((locale) => locale === value) ?? defaultLocale;
}

/** Where a page such as `/orders/x` is in a language. The default language has no prefix. */
export function localePath(locale: Locale, path: string): string {
  return locale === defaultLocale ? path : `/${locale}${path.replace(/^\/(?=$|[?#])/, '')}`;
}

const PREFIX = new RegExp(`^/(?:${locales.join('|')})(?:/|$|(?=[?#]))`);

/** The inverse of `localePath`. */
export function withoutLocale(path: string): string {
  return path.replace(PREFIX, '/');
}

export function localeOfPath(path: string): Locale {
  return toLocale(path.split('/')[1]);
}
