import { findByEmail } from '@/lib/accounts/rows';
import { newEmail } from '@/test/accounts';
import { startGoogle } from '@/test/google';
import { test as base, expect } from './support/fixtures';

const test = base.extend({
  google: [
    async ({}, use) => {
      const google = await startGoogle();
      await use(google);
      google.stop();
    },
    { scope: 'worker' },
  ],
  shopSettings: [
    ({ google }, use) =>
      use({ GOOGLE_ISSUER_URL: google.url, GOOGLE_CLIENT_ID: 'shop', GOOGLE_CLIENT_SECRET: 'secret' }),
    { scope: 'worker' },
  ],
});

async function continueWithGoogle(page, path) {
  await Promise.all([page.waitForResponse('**/api/session'), page.goto(path)]);
  await page.getByRole('button', { name: 'Google' }).click();
}

test('Google sign-in makes a verified account, and returns to the page in its language', async ({ page, google }) => {
  const email = newEmail();
  google.user = { email, email_verified: true };
  await continueWithGoogle(page, '/zh/sign-in?next=/terms');
  await expect(page).toHaveURL('/zh/terms');
  expect(await (await page.request.get('/api/me')).json()).toMatchObject({ email });
  expect(await findByEmail(email)).toMatchObject({ locale: 'zh', verifiedAt: expect.any(Number) });
});

test('an address that Google has not verified signs nobody in', async ({ page, google }) => {
  google.user = { email: newEmail(), email_verified: false };
  await continueWithGoogle(page, '/sign-in');
  await expect(page.getByText('That sign-in did not work.')).toBeVisible();
  expect(await findByEmail(google.user.email)).toBeUndefined();
});
