import { sql } from 'drizzle-orm';
import { db } from '@/db/client';
import { newId } from '@/lib/platform/ids';
import { redis } from '@/lib/platform/redis';
import { request } from './connection';
import { expectOutcomes, sendCrowd, type Load } from './crowd';
import { alternate, type Figure, type Measures } from './figures';
import type { Rig } from './rig';
import { BenchSale, persist } from './sale';
import { meterCpu } from './usage';

export interface Run {
  value: number;
  details: Measures;
}

/** Committed orders a second: from the first claim until MySQL has the last order. */
export async function commitOrders(
  rig: Rig,
  count: number,
  server?: { port: number; pid: () => number },
): Promise<Run> {
  const sale = await BenchSale.open(rig.shoppers.slice(0, count), count);
  const cpu = meterCpu({ ...rig.pids(), ...(server && { web: server.pid() }) });
  const crowd = { port: (server ?? rig).port, connections: server ? 64 : 256, visits: count };
  const load = await sendCrowd(
    crowd,
    async (connection, index) => (await persist(connection, sale.claim(sale.pass(index)))).status,
  );
  await sale.drained();
  const value = count / ((performance.now() - load.startedAt) / 1000);
  const { perSecond: attemptsPerSecond, p50, p99, generatorLoad } = load;
  const details = { attemptsPerSecond, p50, p99, ...cpu(count), generatorLoad };
  expectOutcomes(load, 202);
  await sale.finish({ available: 0, held: count });
  return { value, details };
}

export async function textbookOrders(rig: Rig, count: number, perSecond?: number): Promise<Run & { load: Load }> {
  const { port, pid } = await rig.textbook();
  const item = newId();
  await db().execute(sql`insert into textbook_stock values (${item}, ${count})`);
  await redis().set(`textbook:${item}`, count);
  const cpu = meterCpu({ ...rig.pids(), web: pid() });
  const load = await sendCrowd({ port, connections: 64, visits: count, perSecond }, async (connection, index) => {
    const cookie = `cookie: ${rig.shoppers[index]?.cookie ?? ''}\r\n`;
    return (await connection.send(request('POST', '/api/claim', cookie, `{"itemId":"${item}"}`))).status;
  });
  expectOutcomes(load, 201);
  return { value: load.perSecond, details: { p50: load.p50, p99: load.p99, ...cpu(count) }, load };
}

let best: Promise<Record<'gate' | 'textbook' | 'plainNext', Run>> | undefined;

/** The best rates, which the latency benchmark starts from. Each contender is warmed first. */
export function bestRates(rig: Rig): NonNullable<typeof best> {
  return (best ??= (async () => {
    const plainNext = await rig.plainNext();
    await commitOrders(rig, 20_000);
    await textbookOrders(rig, 2000);
    await commitOrders(rig, 1000, plainNext);
    return alternate<'gate' | 'textbook' | 'plainNext', Run>({
      gate: () => commitOrders(rig, 50_000),
      textbook: () => textbookOrders(rig, 2000),
      plainNext: () => commitOrders(rig, 2000, plainNext),
    });
  })());
}

export async function orders(rig: Rig): Promise<Figure[]> {
  const { gate, textbook, plainNext } = await bestRates(rig);
  const baseline = { name: 'the textbook way', value: textbook.value };
  return [
    { name: 'Committed orders', unit: 'a second', ...gate, baseline, goal: { atLeast: 12 } },
    { name: 'Committed orders, plain `next start`', unit: 'a second', ...plainNext, baseline },
    { name: 'Committed orders, the textbook way', unit: 'a second', value: textbook.value, details: textbook.details },
  ];
}
