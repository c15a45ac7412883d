'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Money } from '@/components/ui/money';
import { CsvImport } from '../csv-import';
import { Stat, Stats } from '../stat';
import { Table } from '../table';

const ROWS_SHOWN = 200;

interface Answer {
  products: { sku: string; title: string; variant: string; price: number }[];
  created: number;
  updated: number;
}

function Preview({ products, created, updated, currency }: Answer & { currency: string }): ReactNode {
  const t = useTranslations('products');
  const csv = useTranslations('csv');
  return (
    <>
      <Stats>
        <Stat label={t('import.created')}>{created}</Stat>
        <Stat label={t('import.updated')}>{updated}</Stat>
      </Stats>
      <Table
        label={t('import.preview')}
        rows={products.slice(0, ROWS_SHOWN)}
        rowKey={({ sku }) => sku}
        columns={[
          { header: t('sku'), cell: ({ sku }) => sku },
          { header: t('title'), cell: ({ title }) => title },
          { header: t('variantName'), cell: ({ variant }) => variant },
          { header: t('listPrice'), numeric: true, cell: ({ price }) => <Money amount={price} currency={currency} /> },
        ]}
      />
      {products.length > ROWS_SHOWN && (
        <p className="text-muted text-sm">{csv('firstRows', { shown: ROWS_SHOWN, total: products.length })}</p>
      )}
    </>
  );
}

/** `children` is the choice of currency. */
export function ProductImport({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('products.import');
  return (
    <CsvImport<Answer>
      endpoint="/api/admin/products/import"
      preview={(answer, { currency }) => currency && <Preview {...answer} currency={currency} />}
      done={({ created, updated }) => (
        <>
          {t('done', { created, updated })}{' '}
          <Link href="/admin/products" className="link">
            {t('seeProducts')}
          </Link>
        </>
      )}
    >
      {children}
    </CsvImport>
  );
}
