import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gateListener } from '@/lib/gate/listener';

/** A gate in this process, with no Next behind it: what it would hand on gets 418. */
export async function startBareGate() {
  const server = createServer(gateListener((_request, response) => void response.writeHead(418).end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const agent = new Agent({ keepAlive: true });

/** Sends the path, the headers and the pieces of the body just as they are given, which `fetch` does not. */
export async function sendRaw(base, method, path, headers = {}, pieces = []) {
  const sent = request(base, { method, path, headers, agent }).on('error', () => undefined);
  for (const piece of pieces) sent.write(piece);
  const [answer] = await once(sent.end(), 'response');
  return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
}
