export { ShopLayout as default } from '@/app/_lib/shop-layout';
