import type { ReactNode } from 'react';
import { ShopFrame } from '@/components/shell/shop-frame';
import { currentShop } from '@/lib/shop/shop';

export async function ShopLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { name, logoId, contact, mode } = await currentShop();
  return (
    <ShopFrame name={name} logoUrl={logoId && `/uploads/${logoId}`} contact={contact} demo={mode === 'demo'}>
      {children}
    </ShopFrame>
  );
}
