import { Agent, request as httpRequest, type ClientRequest, type RequestOptions } from 'node:http';
import { gauge } from '@/lib/platform/metrics';
import { shared } from '@/lib/platform/shared';
import type { Renderer } from './renderer';
import { Turns } from './turns';

export const RENDERER_HOST = '127.0.0.1';
const SILENCE_MS = 30_000;

const agent = new Agent({ keepAlive: true });

// A lane has room for a campus behind one address.
const turns = shared('page-turns', () => {
  const queue = new Turns({ atOnce: 32, turnMs: 1000, waiting: 1024, waitingPerLane: 512, waitMs: 3000 });
  gauge('pages_waiting', 'Requests that wait for their turn at Next.', () => queue.waiting);
  return queue;
});

/** Opens a request to Next when its turn comes. Null if Next is away, or has more to do than it can. */
export async function askNext(
  renderer: Pick<Renderer, 'port'>,
  lane: string,
  options: Pick<RequestOptions, 'method' | 'path' | 'headers'>,
): Promise<ClientRequest | null> {
  const endTurn = await turns().take(lane);
  const { port } = renderer;
  if (!endTurn || port === null) {
    endTurn?.();
    return null;
  }
  const request = httpRequest({ ...options, host: RENDERER_HOST, port, agent, timeout: SILENCE_MS });
  return request
    .on('timeout', () => request.destroy(new Error('Next did not answer')))
    .on('response', endTurn)
    .on('close', endTurn);
}
