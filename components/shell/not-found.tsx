import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export function NotFound(): ReactNode {
  const t = useTranslations('shell');
  return (
    <EmptyState as="h1" title={t('notFound.title')} text={t('notFound.text')}>
      <LinkButton href="/">{t('home')}</LinkButton>
    </EmptyState>
  );
}
