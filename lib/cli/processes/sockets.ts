import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type ListenOptions, type Server } from 'node:net';
import { socketPath } from '@/lib/platform/private-socket';

async function listen(options: ListenOptions): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen(options);
  await once(server, 'listening');
  return server;
}

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  const connected = await once(socket, 'connect').then(Boolean, () => false);
  socket.destroy();
  return connected;
}

/** Listens on a port for an instant and answers its number. Throws if it cannot be had. */
export async function tryPort(port: number, host: string): Promise<number> {
  const server = await listen({ port, host });
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}

export function freePort(): Promise<number> {
  return tryPort(0, '127.0.0.1');
}

/**
 * Takes a lock and answers how to release it, or null if another process has it. The lock is a listening socket,
 * which unlike a file of process ids cannot be left standing by a crash.
 */
export async function tryLock(directory: string, name: string): Promise<(() => void) | null> {
  const path = socketPath(directory, name);
  let server = await listen({ path }).catch(() => null);
  if (!server) {
    if (await isListening(path)) return null;
    rmSync(path, { force: true });
    server = await listen({ path });
  }
  return server.unref().close.bind(server);
}
