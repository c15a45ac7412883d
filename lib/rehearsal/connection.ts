import * as http from 'node:http';
import * as https from 'node:https';
import { SECOND } from '@/lib/domain/time';
import { publicUrl } from '@/lib/platform/config';

const TIMEOUT_MS = 10 * SECOND;

export interface ShopRequest {
  method: 'GET' | 'POST';
  path: string;
  headers?: Record<string, string>;
  body?: object;
}

/** The fields that shoppers read, from any endpoint. Empty for a page. */
interface Fields {
  id?: string;
  code?: string;
  retryAfterMs?: number;
  cookie?: string;
  pass?: string;
  state?: string;
  orderId?: string;
  position?: number;
  pollAfterMs?: number;
}

export interface Reply {
  /** 0 if none came, and then `code` says why. */
  status: number;
  fields: Fields;
}

export interface Connection {
  send: (request: ShopRequest) => Promise<Reply>;
  close: () => void;
}

function parsed(text: string): Fields {
  try {
    return { ...(JSON.parse(text || '{}') as Fields) };
  } catch {
    return { code: 'unreadable' };
  }
}

/**
 * Keep-alive connections to the shop's own address. No other can be given, and a redirect is an answer like any other.
 * Not `fetch`, which costs several times the processor time that the shop is being measured on.
 */
export function connectToShop(): Connection {
  const origin = publicUrl();
  const { protocol, hostname, port } = new URL(origin);
  const { Agent, request } = protocol === 'https:' ? https : http;
  const agent = new Agent({ keepAlive: true, maxFreeSockets: 1024, timeout: TIMEOUT_MS });
  const target = { host: hostname.replace(/^\[|\]$/g, ''), port, agent };

  function send({ method, path, headers, body }: ShopRequest): Promise<Reply> {
    const own = path.startsWith('/api/')
      ? { origin, 'content-type': 'application/json' }
      : { 'accept-encoding': 'gzip' };
    return new Promise((resolve) => {
      const lost = (code = 'no_answer'): void => resolve({ status: 0, fields: { code } });
      const sent = request({ ...target, method, path, headers: { ...own, ...headers } }, (response) => {
        let text = '';
        if (!response.headers['content-type']?.includes('json')) response.resume();
        else response.setEncoding('utf8').on('data', (piece: string) => (text += piece));
        response.on('end', () => resolve({ status: response.statusCode ?? 0, fields: parsed(text) }));
        response.on('error', (error: NodeJS.ErrnoException) => lost(error.code));
      });
      sent.on('error', (error: NodeJS.ErrnoException) => lost(error.code));
      // Set each time, since the agent shortens a resting socket's timeout to the server's keep-alive hint.
      sent.setTimeout(TIMEOUT_MS, () => {
        lost('timeout');
        sent.destroy();
      });
      sent.end(body && JSON.stringify(body));
    });
  }

  return { send, close: () => agent.destroy() };
}
