import type { ReactNode } from 'react';
import { ShopLayout } from '@/app/_lib/shop-layout';
import { NotFound } from '@/components/shell/not-found';

export default function NotFoundPage(): ReactNode {
  return (
    <ShopLayout>
      <NotFound />
    </ShopLayout>
  );
}
