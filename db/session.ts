import type { Pool, PoolConnection, QueryOptions } from 'mysql2';
import { sever } from './connect';
import { watch } from './watch';

/** A connection out of a pool, on which no wait is endless. */
export interface Session {
  query: (statement: string | QueryOptions, values?: unknown[]) => Promise<unknown>;
  release: () => void;
  discard: () => void;
}

function takeConnection(pool: Pool): Promise<PoolConnection> {
  const taking = new Promise<PoolConnection>((resolve, reject) => {
    pool.getConnection((error, connection) => (error ? reject(error) : resolve(connection)));
  });
  return watch()
    .over(taking)
    .catch((error: unknown) => {
      taking.then(
        (late) => late.release(),
        () => undefined,
      );
      throw error;
    });
}

export async function openSession(pool: Pool): Promise<Session> {
  const connection = await takeConnection(pool);
  if (watch().distrusts(connection)) {
    sever(connection);
    return openSession(pool);
  }
  const promised = connection.promise();
  return {
    query: (statement, values) => watch().over(promised.query(statement as QueryOptions, values), connection),
    release: () => connection.release(),
    discard: () => sever(connection),
  };
}
