import { claimInputSchema } from '@/lib/claims/claim-input';
import { readPass } from '@/lib/claims/pass';
import { refuse } from '@/lib/domain/result';
import { readClaim, readClaims } from '@/lib/flows/read-claims';
import { submitClaim } from '@/lib/flows/submit-claim';
import { withdrawClaim } from '@/lib/flows/withdraw-claim';
import { now } from '@/lib/platform/clock';
import { answer, json, refusal, route, type ApiRequest, type ApiResponse, type Handler } from './http';
import { bearerToken, parseBody } from './input';

const NO_PASS = refusal(refuse('unauthorized', { message: 'The pass is missing, expired or for another sale.' }));

function withPass<Param extends string>(
  handle: (request: ApiRequest<Param | 'sale'>, buyerId: string) => ApiResponse | Promise<ApiResponse>,
): Handler<Param | 'sale'> {
  return (request) => {
    const buyerId = readPass(bearerToken(request) ?? '', request.params.sale, now());
    return buyerId === null ? NO_PASS : handle(request, buyerId);
  };
}

export const claimRoutes = [
  route(
    'POST',
    '/api/sales/:sale/claims',
    withPass(async (request, buyerId) => {
      const claim = parseBody(claimInputSchema, request);
      return claim.ok ? answer(await submitClaim(request.params.sale, buyerId, claim.value), 202) : refusal(claim);
    }),
  ),
  route(
    'GET',
    '/api/sales/:sale/claims',
    withPass(async ({ params }, buyerId) => {
      const claims = await readClaims(params.sale, buyerId);
      return claims.ok ? json(200, { claims: claims.value }) : refusal(claims);
    }),
  ),
  route(
    'GET',
    '/api/sales/:sale/claims/:claim',
    withPass(async ({ params }, buyerId) => answer(await readClaim(params.sale, buyerId, params.claim.toLowerCase()))),
  ),
  route(
    'DELETE',
    '/api/sales/:sale/claims/:claim',
    withPass(async ({ params }, buyerId) =>
      answer(await withdrawClaim(params.sale, buyerId, params.claim.toLowerCase())),
    ),
  ),
];
