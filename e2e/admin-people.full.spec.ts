import { newAccount } from '@/test/accounts';
import { expect, test } from './support/fixtures';

test('an admin finds a shopper, grants credit twice and blocks them, and the log tells it', async ({ page, admin }) => {
  const { email } = await newAccount();
  await page.goto(`/admin/shoppers?q=${email}`);
  await page.getByRole('link', { name: email }).click();
  for (const balance of ['$8.20', '$16.40']) {
    await page.getByLabel('Amount').fill('8,20');
    await page.getByRole('button', { name: 'Grant credit' }).click();
    await page.getByRole('button', { name: 'Confirm' }).click();
    await expect(page.getByRole('definition').getByText(balance)).toBeVisible();
  }
  await page.getByRole('button', { name: 'Block' }).click();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Blocked');
  await page.getByRole('link', { name: 'Log', exact: true }).click();
  await expect(page.getByRole('row', { name: `${admin.email} Blocked ${email}` })).toBeVisible();
});

test('a token is shown once, works, and stops when it is revoked', async ({ page, request, admin: _ }) => {
  await page.goto('/admin/team');
  await page.getByLabel('Name for a new token').fill('Warehouse');
  await page.getByRole('button', { name: 'Create token' }).click();
  const headers = { authorization: `Bearer ${await page.getByLabel('Copy this token').inputValue()}` };
  expect((await request.get('/api/admin/shoppers', { headers })).status()).toBe(200);
  const row = page.getByRole('row', { name: 'Warehouse' });
  await row.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(row).toHaveCount(0);
  expect((await request.get('/api/admin/shoppers', { headers })).status()).toBe(401);
});
