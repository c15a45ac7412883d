import { getTranslations } from 'next-intl/server';
import { adminPage } from '@/app/_lib/admin';
import { CurrencySelect } from '@/components/admin/currency-select';
import { PageHeader } from '@/components/admin/page-header';
import { ProductImport } from '@/components/admin/products/product-import';
import { currentShop } from '@/lib/shop/shop';

export default adminPage(async () => {
  const [t, { currency }] = await Promise.all([getTranslations('products'), currentShop()]);
  // With a byte-order mark, or Excel would misread the Chinese example.
  const example = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${t('import.example').replaceAll(';', '\r\n')}`)}`;
  return (
    <>
      <PageHeader
        title={t('import.title')}
        back={{ href: '/admin/products', label: t('list') }}
        text={
          <>
            {t('import.text')}{' '}
            <a href={example} download="products.csv" className="link">
              {t('import.download')}
            </a>
          </>
        }
      />
      <ProductImport>
        <CurrencySelect name="currency" label={t('currency')} defaultValue={currency} />
      </ProductImport>
    </>
  );
});
