import { useLocale } from 'next-intl';
import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { localePath } from '@/lib/domain/locale';
import { LinkProgress } from './link-progress';

export type LinkProps = Omit<ComponentProps<typeof NextLink>, 'href'> & { href: string };

/** A link to a page in the current language. It prefetches nothing: a crowd's prefetches would be a second crowd. */
export function Link({ href, children, ...rest }: LinkProps): ReactNode {
  const locale = useLocale();
  return (
    <NextLink href={href.startsWith('/') ? localePath(locale, href) : href} prefetch={false} {...rest}>
      {children}
      <LinkProgress />
    </NextLink>
  );
}
