import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { currentShop } from '@/lib/shop/shop';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('shell'))('termsTitle') };
}

export default async function TermsPage(): Promise<ReactNode> {
  const [t, { terms }] = await Promise.all([getTranslations('shell'), currentShop()]);
  return (
    <article className="mx-auto max-w-2xl">
      <h1 className="title">{t('termsTitle')}</h1>
      <p className="mt-6 leading-7 whitespace-pre-line">{terms?.trim() ? terms : t('noTerms')}</p>
    </article>
  );
}
