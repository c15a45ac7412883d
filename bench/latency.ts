import { field } from './connection';
import { expectOutcomes, sendCrowd, type Load } from './crowd';
import { alternate, type Figure, type Measures } from './figures';
import { bestRates, textbookOrders, type Run } from './orders';
import type { Rig } from './rig';
import { BenchSale } from './sale';
import { meterCpu } from './usage';

const SECONDS = 4;

function timed({ p99, p50, perSecond, generatorLoad }: Load, cpu?: Measures): Run {
  return { value: p99, details: { p50, perSecond, ...cpu, generatorLoad } };
}

async function confirmOrders(rig: Rig, perSecond: number): Promise<Run> {
  const visits = Math.round(perSecond * SECONDS);
  const sale = await BenchSale.open(rig.shoppers.slice(0, visits), visits);
  const cpu = meterCpu(rig.pids());
  const load = await sendCrowd({ port: rig.port, connections: 1024, visits, perSecond }, async (connection, index) => {
    const answer = await sale.order(connection, sale.pass(index));
    return field(answer, 'state') ?? answer.status;
  });
  const run = timed(load, cpu(visits));
  expectOutcomes(load, 'ordered');
  await sale.finish({ held: visits });
  return run;
}

export async function latency(rig: Rig): Promise<Figure[]> {
  const rates = await bestRates(rig);
  const theirs = rates.textbook.value / 2;
  const { half, tenfold, same, textbook } = await alternate({
    half: () => confirmOrders(rig, rates.gate.value / 2),
    tenfold: () => confirmOrders(rig, 10 * theirs),
    same: () => confirmOrders(rig, theirs),
    textbook: async () => timed((await textbookOrders(rig, Math.round(theirs * SECONDS), theirs)).load),
  });
  const common = { unit: 'ms', baseline: { name: 'the textbook way at half its best rate', value: textbook.value } };
  const name = 'Click to confirmed order, p99';
  return [
    { name: `${name} at half the best rate`, ...common, ...half, goal: { atMost: 3 } },
    { name: `${name} at ten times the baseline's rate`, ...common, ...tenfold },
    { name: `${name} at the baseline's rate`, ...common, ...same },
  ];
}
