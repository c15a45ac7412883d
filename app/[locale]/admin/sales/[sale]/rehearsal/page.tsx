import { ClientMessages } from '@/app/_lib/client-messages';
import { LiveRehearsal } from '@/components/admin/rehearsal/live-rehearsal';
import { PastRehearsals } from '@/components/admin/rehearsal/past-rehearsals';
import { RehearsalForm } from '@/components/admin/rehearsal/rehearsal-form';
import { publicUrl } from '@/lib/platform/config';
import { realSaleNear } from '@/lib/rehearsal/real-sale';
import { rehearsalsOf, rehearsalUnderWay } from '@/lib/rehearsal/rehearsals';
import { salePage } from '../sale-page';
import { rehearse, stop } from './actions';

export default salePage('rehearsal', async (sale, searchParams) => {
  const [all, underWay, near] = await Promise.all([rehearsalsOf(sale.id), rehearsalUnderWay(), realSaleNear()]);
  const own = all.find(({ stage }) => stage !== 'over');
  const shown = all.find(({ id }) => id === searchParams.run) ?? all[0];
  const address = publicUrl();
  return (
    <ClientMessages namespaces={['rehearsal']}>
      {!own && (
        <RehearsalForm
          saleId={sale.id}
          last={all[0]}
          address={address}
          realSale={near}
          busySaleId={underWay?.saleId}
          action={rehearse}
        />
      )}
      {shown && <LiveRehearsal key={shown.id} initial={shown} address={address} stop={stop} />}
      {all.length > 1 && <PastRehearsals rehearsals={all} shownId={shown?.id} />}
    </ClientMessages>
  );
});
