import type { ReactNode } from 'react';
import { adminTitle } from '@/app/_lib/admin';
import { ClientMessages } from '@/app/_lib/client-messages';

export const generateMetadata = adminTitle('products');

export default function ProductsLayout({ children }: { children: ReactNode }): ReactNode {
  return <ClientMessages namespaces={['products']}>{children}</ClientMessages>;
}
