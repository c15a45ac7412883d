import { DAY, HOUR } from '@/lib/domain/time';
import { now } from '@/lib/platform/clock';
import { expect, test } from './support/fixtures';
import { axeViolations } from './support/storefront';

test.use({ shopSettings: {} });

test('the home page shelves open, coming and past sales, and has a tab for each of the day’s', async ({
  page,
  createSale,
}) => {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'No sale is on right now' })).toBeVisible();
  expect(await axeViolations(page)).toEqual([]);

  const opensIn = { Morning: -HOUR / 2, Evening: 5 * HOUR, 'Next week': 7 * DAY, 'Last week': -7 * DAY };
  for (const [title, ms] of Object.entries(opensIn)) {
    await createSale({ title, opensAt: new Date(now() + ms), closesAt: new Date(now() + ms + HOUR) });
  }
  const shelf = (name) => page.locator('section', { has: page.getByRole('heading', { name }) }).getByRole('link');
  await expect(async () => {
    await page.reload();
    expect(await shelf('Past sales').allTextContents()).toEqual(['Last week']);
  }).toPass();
  await expect(shelf('Open now')).toHaveText(['Morning']);
  await expect(shelf('Coming next')).toHaveText(['Evening', 'Next week']);

  await expect(page.getByRole('tab')).toHaveText([/On sale now · Morning/, /Coming up · Evening/]);
  await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
  await page.getByRole('tab', { selected: true }).press('ArrowRight');
  await page
    .getByRole('tabpanel')
    .getByRole('link', { name: /Get ready/ })
    .click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Evening');
});
