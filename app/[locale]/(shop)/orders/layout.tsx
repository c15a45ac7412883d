import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClientMessages } from '@/app/_lib/client-messages';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { robots: { index: false } };

export default function OrdersLayout({ children }: { children: ReactNode }): ReactNode {
  return <ClientMessages namespaces={['order']}>{children}</ClientMessages>;
}
