import { expect, test } from 'vitest';
import { counter, registry } from './metrics';

test('a counter by sale keeps the latest 200 sales, each with its sum', async () => {
  const count = counter('things', 'Things.', 'sale');
  for (let sale = 1; sale <= 250; sale++) for (const amount of [1, sale]) count(sale, amount);
  const { values } = await registry().getSingleMetric('doorbuster_things_total').get();
  expect(values).toHaveLength(200);
  expect(values[0]).toEqual({ labels: { sale: 51 }, value: 52 });
});
