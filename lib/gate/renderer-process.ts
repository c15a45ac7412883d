import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import next from 'next';

// The gate ends this process by closing their channel, which also happens when the gate is killed.
process.on('disconnect', () => process.exit());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

const hostname = '127.0.0.1';
// The gate's connections stay open, so that none is closed just as a request is sent on it.
const httpServer = createServer({ keepAliveTimeout: 0 }).listen(0, hostname);
await once(httpServer, 'listening');
const { port } = httpServer.address() as AddressInfo;

const dir = join(import.meta.dirname, '../..');
const app = next({ dev: process.argv.includes('--dev'), dir, hostname, port, httpServer });
await app.prepare();
const handle = app.getRequestHandler();
httpServer.on('request', (request, response) => void handle(request, response));
process.send?.({ port });
