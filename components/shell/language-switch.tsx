'use client';
import { useLocale } from 'next-intl';
import type { ReactNode } from 'react';
import { usePath } from '@/components/ui/use-path';
import { localePath, locales, type Locale } from '@/lib/domain/locale';

const shortNames: Record<Locale, string> = { en: 'English', zh: '中文' };

export function LanguageSwitch(): ReactNode {
  const current = useLocale();
  const path = usePath();
  return locales
    .filter((locale) => locale !== current)
    .map((locale) => (
      <a
        key={locale}
        href={localePath(locale, path)}
        lang={locale}
        hrefLang={locale}
        className="nav-link"
        // A cached page cannot know the query, which may hold the way back from signing in.
        onClick={(event) => (event.currentTarget.search = location.search)}
      >
        {shortNames[locale]}
      </a>
    ));
}
