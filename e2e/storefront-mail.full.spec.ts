import { newAccount, newEmail } from '@/test/accounts';
import { button } from './support/buttons';
import { expect } from './support/fixtures';
import { test } from './support/mail';
import { answers, axeViolations, sizedItems } from './support/storefront';

async function typeCode(page, mailServer, email) {
  await button(page, 'Email me a code').click();
  await expect.poll(() => mailServer.codeFor(email), { intervals: [50] }).toBeDefined();
  await page.getByLabel('Six-digit code').fill(mailServer.codeFor(email));
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('a newcomer signs up by a mailed code on the sale page, and buys the size they chose', async ({
  page,
  createSale,
  mailServer,
}) => {
  const sale = await createSale({ items: await sizedItems({ S: 5, M: 5 }) });
  const email = newEmail();
  await page.goto(`/sales/${sale.id}`);
  await page.getByLabel('M', { exact: true }).check();
  await button(page, 'Sign in to buy').click();
  await page.getByRole('dialog').getByLabel('Email').fill(email);
  expect(await axeViolations(page)).toEqual([]);
  await typeCode(page, mailServer, email);
  await button(page, 'Buy now').click();
  await expect(answers(page)).toContainText(/yours, pay by.*Wool coat – M/);
});

test('an unverified shopper verifies their address on the sale page', async ({
  page,
  signIn,
  createSale,
  mailServer,
}) => {
  const sale = await createSale();
  const { email } = await signIn(await newAccount({ verified: false }));
  await page.goto(`/sales/${sale.id}`);
  await button(page, 'Verify your email to buy').click();
  await typeCode(page, mailServer, email);
  await button(page, 'Buy now').click();
  await expect(answers(page)).toContainText('yours, pay by');
});
