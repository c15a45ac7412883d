import { Agent, request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { pipeline, type Duplex } from 'node:stream';
import type { Renderer } from './renderer';

const host = '127.0.0.1';
const agent = new Agent({ keepAlive: true, maxSockets: 256 });

function answerBusy(response: ServerResponse): void {
  if (response.headersSent) response.destroy();
  else {
    response.writeHead(503, {
      'content-type': 'text/plain',
      'cache-control': 'no-store',
      'retry-after': '1',
      refresh: '2',
    });
    response.end('The shop is busy. This page tries again by itself.');
  }
}

/** Passes a request to Next, and its answer back. */
export function proxy({ port }: Renderer, request: IncomingMessage, response: ServerResponse): void {
  if (port === null) {
    answerBusy(response);
    return;
  }
  const { connection: _connection, ...headers } = request.headers;
  const upstream = httpRequest({ host, port, agent, method: request.method, path: request.url, headers }, (answer) => {
    const { connection: _kept, 'transfer-encoding': _framing, ...answerHeaders } = answer.headers;
    response.writeHead(answer.statusCode ?? 502, answerHeaders);
    pipeline(answer, response, () => undefined);
  });
  upstream.on('error', () => {
    answerBusy(response);
  });
  response.on('close', () => {
    if (!response.writableFinished) upstream.destroy();
  });
  request.pipe(upstream);
}

/** Passes on the WebSocket that hot reload uses. */
export function proxyUpgrade({ port }: Renderer, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  if (port === null) {
    socket.destroy();
    return;
  }
  const upstream = connect(port, host);
  const lines = Object.entries(request.headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
  upstream.write(`GET ${request.url ?? '/'} HTTP/1.1\r\n${lines.join('')}\r\n`);
  upstream.write(head);
  pipeline(socket, upstream, socket, () => undefined);
}
