'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button, LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  const t = useTranslations('shell');
  return (
    <main className="page grid min-h-dvh place-items-center">
      <EmptyState as="h1" title={t('error.title')} text={t('error.text')}>
        <Button onClick={retry}>{t('error.retry')}</Button>
        <LinkButton href="/" variant="secondary">
          {t('home')}
        </LinkButton>
      </EmptyState>
    </main>
  );
}
