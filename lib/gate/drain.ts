import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { markDraining } from '@/lib/api/health';

/** Time for clients that are sending to be told to reconnect, before connections that look idle are closed on them. */
const NOTICE_MS = 250;
const DRAIN_MS = 5000;

/** Stops a server, letting the requests under way finish. */
export async function drain(server: Server): Promise<void> {
  markDraining();
  server.prependListener('request', (_request, response) => (response.shouldKeepAlive = false));
  await sleep(NOTICE_MS);
  const sweep = setInterval(server.closeIdleConnections.bind(server), 50);
  const deadline = setTimeout(server.closeAllConnections.bind(server), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(deadline);
}
