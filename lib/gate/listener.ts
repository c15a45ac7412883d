import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import type { ApiResponse } from '@/lib/api/http';
import { readBody } from '@/lib/api/read-body';
import { countStatus, findRoute, noRoute, runRoute, tooLarge, type Match } from '@/lib/api/router';
import { log } from '@/lib/platform/log';

const NO_BODY = Buffer.alloc(0);

function send(response: ServerResponse, { status, headers, body }: ApiResponse): void {
  countStatus(status);
  response.writeHead(status, headers);
  if (typeof body === 'string' || Buffer.isBuffer(body)) response.end(body);
  else {
    pipeline(body, response, (err) => {
      if (err) log().warn({ err }, 'a streamed answer was cut short');
    });
  }
}

function serve(
  request: IncomingMessage,
  response: ServerResponse,
  { route, params }: Match,
  body: Buffer | null,
): void {
  const { method = 'GET', url = '/', headers } = request;
  const answer = body ? runRoute(route, { method, url, params, headers, body }) : tooLarge(route);
  if (answer instanceof Promise) {
    void answer.then((ready) => {
      send(response, ready);
    });
  } else send(response, answer);
}

/** Answers the API itself, without building a Web `Request`, and hands every other URL to `pages`. */
export function gateListener(pages: RequestListener): RequestListener {
  return (request, response) => {
    const { method = 'GET', url = '/', headers, socket } = request;
    const forwarded = headers['x-forwarded-for'];
    const peer = socket.remoteAddress ?? '';
    headers['x-forwarded-for'] = forwarded ? `${String(forwarded)}, ${peer}` : peer;

    const match = findRoute(method, url);
    if (!match) {
      if (url.startsWith('/api/') && !url.startsWith('/api/auth/')) send(response, noRoute(url));
      else pages(request, response);
    } else if (match.route.method === 'GET') serve(request, response, match, NO_BODY);
    else if (Number(headers['content-length']) > match.route.maxBytes) serve(request, response, match, null);
    else {
      readBody(request, match.route.maxBytes, (body) => {
        serve(request, response, match, body);
      });
    }
  };
}
