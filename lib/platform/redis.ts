import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { config } from './config';
import { log } from './log';
import { privateSocket } from './private-socket';
import { shared } from './shared';
import { noteTrouble } from './trouble';

export type RedisClient = Redis | Cluster;

const retryDelay = (attempt: number): number => Math.min(attempt * 50, 250);

const options = {
  commandTimeout: 1500,
  connectTimeout: 1500,
  // A connection that owes a reply for this long is replaced, since a dead peer may never close it.
  socketTimeout: 1500,
  maxRetriesPerRequest: 1,
} satisfies RedisOptions;

function open(): RedisClient {
  const { REDIS_URL, REDIS_CLUSTER } = config();
  if (!REDIS_URL || !REDIS_CLUSTER) {
    return new Redis(REDIS_URL ?? privateSocket('redis'), { ...options, retryStrategy: retryDelay });
  }
  const { protocol, username, password } = new URL(REDIS_URL);
  return new Cluster([REDIS_URL], {
    clusterRetryStrategy: retryDelay,
    redisOptions: {
      ...options,
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
      tls: protocol === 'rediss:' ? {} : undefined,
    },
  });
}

/** A connection of the caller's own, such as a subscriber needs. */
export function connectRedis(): RedisClient {
  const client = open();
  // Commands wait for a connection only until one has failed. What can do without Redis then goes on at full speed.
  client.on('ready', () => (client.options.enableOfflineQueue = true));
  client.on('error', (err: unknown) => {
    if (client.options.enableOfflineQueue) log().warn({ err }, 'Redis is unreachable');
    client.options.enableOfflineQueue = false;
    noteTrouble();
  });
  client.on('node error', noteTrouble);
  return client;
}

export const redis = shared('redis', connectRedis, (client) => {
  client.disconnect();
});

export function redisKey(name: string): string {
  return `${config().REDIS_PREFIX}:${name}`;
}

type Script = (keys: string[], args: (string | number)[]) => Promise<unknown>;

/** A Lua script as a function. ioredis sends it again after a dropped connection, so it must be safe to run twice. */
export function defineScript(script: string, lua: string): Script {
  // It becomes a method of the client, beside Redis's own commands.
  const name = `script:${script}`;
  return (keys, args) => {
    const client = redis() as RedisClient & Record<string, ((...args: unknown[]) => Promise<unknown>) | undefined>;
    if (!client[name]) client.defineCommand(name, { lua });
    return (client[name] as (...args: unknown[]) => Promise<unknown>)(keys.length, keys, args);
  };
}
