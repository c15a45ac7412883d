import type { Exchange } from './story';

/** Far past the bound, so that a slow answer is measured and only a hang is cut short. */
const GIVE_UP_MS = 10_000;

export interface Reply<Body> {
  status: number;
  body: Partial<Body & { code: string; retryAfterMs: number }>;
  text: string;
}

export type Call = <Body>(
  what: string,
  path: string,
  options?: { method?: string; cookie?: string; token?: string; body?: object },
) => Promise<Reply<Body>>;

/** A client of the shop that never throws, and notes each exchange. */
export function httpClient(origin: string, exchanges: Exchange[] = []): Call {
  return async <Body>(...[what, path, { method, cookie, token, body } = {}]: Parameters<Call>) => {
    const from = performance.now();
    let reply: Reply<Body> = { status: 0, body: {}, text: '' };
    let clear = false;
    try {
      const response = await fetch(origin + path, {
        method: method ?? (body ? 'POST' : 'GET'),
        headers: {
          ...(cookie && { cookie, origin }),
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body && { 'content-type': 'application/json' }),
        },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(GIVE_UP_MS),
      });
      const { status, headers } = response;
      const text = await response.text();
      const isJson = headers.get('content-type')?.includes('json');
      reply = { status, text, body: isJson ? (JSON.parse(text) as Reply<Body>['body']) : {} };
      clear = reply.body.code !== undefined && headers.has('retry-after');
    } catch {
      // The checks judge whether the shop had a right to give no answer.
    }
    exchanges.push({ what, from, to: performance.now(), status: reply.status, clear });
    return reply;
  };
}
