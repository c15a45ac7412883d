import type { ReactNode } from 'react';
import { adminTitle } from '@/app/_lib/admin';
import { ClientMessages } from '@/app/_lib/client-messages';

export const generateMetadata = adminTitle('sales');

export default function SalesLayout({ children }: { children: ReactNode }): ReactNode {
  return <ClientMessages namespaces={['console', 'saleForm']}>{children}</ClientMessages>;
}
