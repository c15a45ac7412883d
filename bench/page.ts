import { request } from './connection';
import { expectOutcomes, sendCrowd } from './crowd';
import { alternate, type Figure } from './figures';
import type { Run } from './orders';
import type { Rig } from './rig';
import { BenchSale } from './sale';

export const BROWSER = 'accept: text/html\r\naccept-encoding: gzip, deflate, br\r\n';

export async function page(rig: Rig): Promise<Figure[]> {
  const sale = await BenchSale.open([], 100);
  const storm =
    (port: number, path: string, headers = BROWSER) =>
    async (): Promise<Run> => {
      const refresh = request('GET', path, headers);
      const crowd = { port, connections: 64, visits: 200_000, maxSeconds: 3 };
      const load = await sendCrowd(crowd, async (connection) => (await connection.send(refresh)).status);
      expectOutcomes(load, 200);
      return { value: load.perSecond, details: { p50: load.p50, p99: load.p99, generatorLoad: load.generatorLoad } };
    };
  const contenders = {
    gate: storm(rig.port, `/sales/${sale.sale.id}`),
    // Not compressed, which Next would do anew for each request.
    prerendered: storm((await rig.textbook()).port, '/', ''),
    plainNext: storm((await rig.plainNext()).port, `/sales/${sale.sale.id}`),
  };
  await contenders.prerendered();
  const { gate, prerendered, plainNext } = await alternate(contenders);
  await sale.finish({ held: 0 });
  const common = { unit: 'a second', baseline: { name: 'Next with a prerendered page', value: prerendered.value } };
  return [
    { name: 'Sale page in a refresh storm', ...common, ...gate, goal: { atLeast: 5 } },
    { name: 'Sale page, plain `next start`', ...common, ...plainNext },
  ];
}
