import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { cliEntry } from '@/lib/cli/project';

/** Starts a program as a user would, and stops it after the test. `output` holds both of its streams. */
export function launch(command, args, { env = {}, ...options } = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, ...options });
  const running = { pid: child.pid, stdout: '', output: '', ended: once(child, 'close').then(([code]) => code) };
  child.stdout.on('data', (chunk) => (running.stdout += chunk));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (running.output += chunk));
  onTestFinished(async () => {
    if (child.kill()) await running.ended;
  });
  return running;
}

export async function finished(running) {
  const code = await running.ended;
  return { ...running, code };
}

/** Runs a command of the CLI to its end, on this test's shop or as `env` says. */
export const cli = (args, env = {}) => finished(launch(process.execPath, [cliEntry, ...args], { env }));

export async function whenReady(running) {
  const ready = vi.waitUntil(() => running.output.includes('Ctrl-C stops it'), { timeout: 400_000 });
  await Promise.race([ready, running.ended]);
  expect(running.output).toContain('Doorbuster is ready');
  return running;
}

/** Buys a unit and pays for it over HTTP, with nothing but what `command(args)` prints. Answers how to read the order. */
export async function sellOneUnit(url, command) {
  const token = (await command(['admin-token'])).stdout.trim();
  const { cookie } = JSON.parse((await command(['test-shoppers', '1', '--credit', '500', '--currency', 'USD'])).stdout);
  async function call(path, headers, body) {
    const sent = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(url + path, {
      headers: { origin: url, 'content-type': 'application/json', ...headers },
      ...sent,
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  }
  const times = { opensAt: new Date(Date.now() - 60_000), closesAt: new Date(Date.now() + 3_600_000) };
  const fields = {
    title: 'Mugs',
    currency: 'USD',
    admissionFactor: 1,
    ...times,
    items: [{ name: 'Mug', price: 500, stock: 1 }],
  };
  const sale = await call('/api/admin/sales', { authorization: `Bearer ${token}` }, fields);
  const withPass = { authorization: `Bearer ${(await call(`/api/sales/${sale.id}/pass`, { cookie }, {})).pass}` };
  const claimId = crypto.randomUUID();
  await call(`/api/sales/${sale.id}/claims`, withPass, { claimId, itemId: sale.items[0].id, quantity: 1 });
  const ordered = async () => (await call(`/api/sales/${sale.id}/claims/${claimId}`, withPass)).orderId;
  const orderId = await vi.waitUntil(ordered, { timeout: 15_000 });
  const address = {
    name: 'A Shopper',
    line1: '1 Main Street',
    city: 'Springfield',
    region: 'IL',
    postalCode: '62701',
    country: 'US',
  };
  await call(`/api/orders/${orderId}/payments`, { cookie }, { method: 'credit', address });
  return { saleId: sale.id, read: () => call(`/api/orders/${orderId}`, { cookie }) };
}
