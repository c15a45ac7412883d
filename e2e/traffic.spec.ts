import { newShopper } from '@/test/accounts';
import { apiClient } from '@/test/api';
import { asBuyer } from '@/test/sales';
import { expect, test } from './support/fixtures';

test.use({ shopSettings: { CHALLENGE_GUESSES: '200' } });

test('an admin sheds claims and switches read-only on and off', async ({ page, admin: _, createSale, shop }) => {
  const buyer = await asBuyer(await createSale(), await newShopper(), apiClient(shop.url));
  const told = async () => (await buyer.send()).body.code;
  await page.goto('/admin/traffic');
  await expect(page.getByRole('cell', { name: 'Worker' })).toBeVisible();

  await page.getByLabel('Percent to shed').fill('100');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByText('Shedding 100%')).toBeVisible();
  await expect.poll(told).toBe('busy');

  await page.getByRole('button', { name: 'Switch read-only on' }).click();
  await expect.poll(told).toBe('read_only');
  await expect(page.getByText('Shedding 100%')).toBeVisible();
  for (const width of [390, 1440]) { await page.setViewportSize({width, height: 900}); await page.screenshot({path: `/tmp/traffic/admin-${width}.png`, fullPage: true}); } // SHOT

  await page.getByRole('button', { name: 'Switch read-only off' }).click();
  await page.getByLabel('Percent to shed').fill('0');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(async () => (await buyer.claim()).state).toBe('ordered');
});

test('the browser solves a challenge in a worker, under the content security policy', async ({ page, shopper: _, createSale }) => {
  const violations = [];
  page.on('console', (message) => message.text().includes('Content Security') && violations.push(message.text()));
  const sale = await createSale({ challenge: true });
  const worker = page.waitForEvent('worker');
  await page.goto(`/sales/${sale.id}`);
  await worker;
  await page.getByRole('button', { name: /^Buy/ }).click();
  await expect(page.locator('a[href^="/orders/"]').first()).toBeVisible();
  expect(violations).toEqual([]);
});
