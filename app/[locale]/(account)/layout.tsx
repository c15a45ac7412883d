import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClientMessages } from '@/app/_lib/client-messages';
import { ShopLayout } from '@/app/_lib/shop-layout';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { robots: { index: false } };

export default function AccountLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <ShopLayout>
      <ClientMessages namespaces={['address', 'codeSignIn']}>{children}</ClientMessages>
    </ShopLayout>
  );
}
