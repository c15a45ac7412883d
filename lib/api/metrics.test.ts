import { expect, test } from 'vitest';
import { api } from '@/test/api';
import { newBuyers, newSale, startWorker, until } from '@/test/sales';

const token = (process.env.METRICS_TOKEN = 'a-token-for-the-tests');

const read = async () => (await api('GET', '/api/metrics', { token })).body;

test('metrics are for the holder of the token alone', async () => {
  expect((await api('GET', '/api/metrics')).status).toBe(401);
  expect((await api('GET', '/api/metrics', { token: `${token}x` })).status).toBe(401);
});

test('metrics follow a claim from the gate through the queue to the worker', async () => {
  const sale = await newSale();
  const [buyer] = await newBuyers(sale, 1);
  await buyer.send();
  await buyer.send();
  const queued = await read();
  expect(queued).toMatch(/^doorbuster_claims_total\{.*outcome="admitted".*\} 1$/m);
  expect(queued).toMatch(/^doorbuster_claims_total\{.*outcome="limit_reached".*\} 1$/m);
  expect(queued).toContain(`doorbuster_backlog_claims{sale="${sale.id}"} 1`);
  expect(queued).toContain('doorbuster_processes{role="worker"} 0');
  expect(queued).not.toContain(buyer.id);

  const stopWorker = startWorker();
  await until(async () => {
    const settled = await read();
    expect(settled).toContain(`doorbuster_backlog_claims{sale="${sale.id}"} 0`);
    expect(settled).toMatch(/^doorbuster_settled_claims_total\{.*\} 1$/m);
  });
  await stopWorker();
});
