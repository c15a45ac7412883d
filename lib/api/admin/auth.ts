import type { Actor } from '@/lib/admin/actor';
import { actorOfToken } from '@/lib/admin/tokens';
import { ok, refuse, type Result } from '@/lib/domain/result';
import { refusal, type ApiRequest, type ApiResponse, type Handler } from '../http';
import { bearerToken } from '../input';

async function authorise(request: ApiRequest): Promise<Result<Actor>> {
  const actor = await actorOfToken(bearerToken(request) ?? '');
  return actor ? ok(actor) : refuse('unauthorized');
}

/** Every admin endpoint goes through this. */
export function withAdmin<Param extends string = never>(
  handle: (request: ApiRequest<Param>, actor: Actor) => ApiResponse | Promise<ApiResponse>,
): Handler<Param> {
  return async (request) => {
    const actor = await authorise(request);
    return actor.ok ? handle(request, actor.value) : refusal(actor);
  };
}
