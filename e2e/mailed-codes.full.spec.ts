import { newAccount, newEmail } from '@/test/accounts';
import { expect } from './support/fixtures';
import { test } from './support/mail';
import { axeViolations } from './support/storefront';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function mailedCode(mailServer, email) {
  await expect.poll(() => mailServer.codeFor(email), { intervals: [50] }).toBeDefined();
  return mailServer.codeFor(email);
}

const session = async (page) => (await (await page.request.get('/api/session')).json()).account;

test('a newcomer gets a verified account by typing a mailed code, in their own language', async ({
  page,
  mailServer,
}) => {
  const email = newEmail();
  await page.goto('/zh/sign-in?next=/terms');
  await page.getByLabel('邮箱').fill(email);
  await press(page, '获取验证码');
  const code = await mailedCode(mailServer, email);
  expect(mailServer.mailsTo(email)[0].subject).toContain('登录验证码');

  await page.getByLabel('6 位验证码').fill(code === '000000' ? '111111' : '000000');
  await press(page, '继续');
  await expect(page.getByLabel('6 位验证码')).toHaveAccessibleDescription(/验证码不正确/);
  expect(await axeViolations(page)).toEqual([]);
  await page.getByLabel('6 位验证码').fill(code);
  await press(page, '继续');
  await expect(page).toHaveURL('/zh/terms');
  expect(await session(page)).toMatchObject({ email, mustVerify: false });
});

test('a shopper who signs up with a password verifies their address, without JavaScript', async ({
  newPage,
  mailServer,
}) => {
  const page = await newPage(undefined, { javaScriptEnabled: false });
  const email = newEmail();
  await page.goto('/sign-up?next=/terms');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill('a long enough password');
  await press(page, 'Create account');
  await page.getByLabel('Six-digit code').fill(await mailedCode(mailServer, email));
  expect(await session(page)).toMatchObject({ mustVerify: true });
  const scripted = await newPage(undefined, { storageState: await page.context().storageState() });
  await scripted.goto(page.url());
  await expect(scripted.getByLabel('Six-digit code')).toBeVisible();
  expect(await axeViolations(scripted)).toEqual([]);
  await press(page, 'Verify');
  await expect(page).toHaveURL('/terms');
  expect(await session(page)).toMatchObject({ mustVerify: false });
});

test('a shopper resets a forgotten password by mail, and signs in with the new one', async ({ page, mailServer }) => {
  const { email } = await newAccount({ password: 'the forgotten password' });
  await page.goto('/account');
  await page.getByRole('link', { name: 'Use a password instead' }).click();
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await expect(page.getByRole('heading', { name: 'Reset your password' })).toBeVisible();
  await page.getByLabel('Email').fill(email);
  await press(page, 'Email me a code');
  await page.getByLabel('Six-digit code').fill(await mailedCode(mailServer, email));
  await page.getByLabel('New password').fill('a brand new password');
  await press(page, 'Save and sign in');

  await press(page, 'Sign out');
  await page.getByRole('link', { name: 'Use a password instead' }).click();
  await page.getByLabel('Password').fill('a brand new password');
  await page.getByLabel('Email').fill(email);
  await press(page, 'Sign in');
  await expect.poll(() => session(page)).toMatchObject({ email });
});
