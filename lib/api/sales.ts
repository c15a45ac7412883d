import { refuse } from '@/lib/domain/result';
import { saleStatus } from '@/lib/domain/sale-status';
import { issuePass } from '@/lib/flows/issue-pass';
import { liveSale } from '@/lib/flows/live-sale';
import { now } from '@/lib/platform/clock';
import { withAccount } from './auth';
import { answer, json, refusal, route } from './http';

export const saleRoutes = [
  route('GET', '/api/sales/:sale', async ({ params }) => {
    const live = await liveSale(params.sale);
    if (!live) return refusal(refuse('not_found'));
    return json(200, saleStatus(live, now()), { 'cache-control': 'public, max-age=0, s-maxage=1' });
  }),
  route(
    'POST',
    '/api/sales/:sale/pass',
    withAccount(async ({ params }, account) => answer(await issuePass(params.sale, account))),
  ),
];
