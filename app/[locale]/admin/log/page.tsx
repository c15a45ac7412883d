import { getTranslations } from 'next-intl/server';
import { adminPage, adminTitle } from '@/app/_lib/admin';
import { PageHeader } from '@/components/admin/page-header';
import { SearchBox } from '@/components/admin/search-box';
import { ShopTime } from '@/components/admin/shop-time';
import { Table } from '@/components/admin/table';
import { Paging } from '@/components/ui/paging';
import { db } from '@/db/client';
import { listChanges, type Change } from '@/lib/admin/changes';
import { pageQuery } from '@/lib/domain/paging';

export const generateMetadata = adminTitle('log');

export default adminPage(async ({ searchParams }) => {
  const query = pageQuery(searchParams);
  const [t, admin, found] = await Promise.all([
    getTranslations('log'),
    getTranslations('admin'),
    listChanges(db(), query),
  ]);
  // The log outlives releases, so it may hold an action or a detail that this one has no words for.
  const words = (group: 'actions' | 'details', name: string): string => {
    const key = `${group}.${name}` as 'actions.token.created';
    return t.has(key) ? t(key) : name;
  };
  const who = ({ actorKind, actorName: name }: Change): string =>
    actorKind === 'admin' ? name : t(actorKind === 'token' ? 'byToken' : 'byCommandLine', { name });
  const fields = await getTranslations('settings.fields');
  const fieldNames = (list: string): string =>
    (list.split(', ') as 'name'[]).map((name) => (fields.has(name) ? fields(name) : name)).join(', ');
  const details = ({ detail }: Change): string =>
    Object.entries(detail)
      .filter(([, value]) => value !== '' && value !== null)
      .map(
        ([name, value]) =>
          `${words('details', name)}: ${name === 'changed' ? fieldNames(String(value)) : String(value)}`,
      )
      .join(' · ');
  return (
    <>
      <PageHeader title={admin('sections.log')} text={t('text')} />
      <SearchBox label={t('search')} value={query.search} />
      <Table
        label={admin('sections.log')}
        rows={found.rows}
        rowKey={({ id }) => id}
        empty={query.search ? admin('noMatch') : t('none')}
        columns={[
          { header: t('time'), secondary: true, cell: ({ at }) => <ShopTime at={at} seconds /> },
          { header: t('who'), secondary: true, cell: who },
          {
            header: t('what'),
            cell: (change) => (
              <div className="wrap-anywhere">
                {words('actions', change.action)} <span className="font-medium">{change.subject}</span>
                <p className="text-muted text-xs">{details(change)}</p>
                <p className="text-muted text-xs md:hidden">
                  <ShopTime at={change.at} seconds /> · {who(change)}
                </p>
              </div>
            ),
          },
        ]}
      />
      <Paging of={found} params={searchParams} />
    </>
  );
});
