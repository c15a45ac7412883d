import { HOUR, MINUTE, SECOND } from '@/lib/domain/time';
import { now } from '@/lib/platform/clock';
import { newShopper } from '@/test/accounts';
import { revise } from '@/test/revise';
import { button } from './support/buttons';
import { expect, test } from './support/fixtures';
import { answers, ordersIn, phone, setHidden, visit } from './support/storefront';

const CLAIM = /\/claims\?/;
const opensIn = (ms) => ({ opensAt: new Date(now() + ms), closesAt: new Date(now() + 2 * HOUR) });

// One test sheds the whole shop's claims.
test.use({ shopSettings: {} });
test.beforeEach(({ shopper: _ }) => undefined);

for (const minutes of [10, -10]) {
  test(`the countdown and the button follow the server on a device ${minutes} minutes off`, async ({
    page,
    createSale,
  }) => {
    const sale = await createSale(opensIn(5 * MINUTE));
    await page.clock.install({ time: Date.now() + minutes * MINUTE });
    await visit(page, sale);
    await expect(page.getByRole('timer', { name: 'Opens in' })).toHaveText(/^00hr0[34]min/);
    await expect(button(page, 'Not open yet')).toBeDisabled();

    // Only the clock can turn the button on: the page hears of the new time, but of no phase other than `scheduled`.
    const opensAt = now() + 3 * SECOND;
    await revise(sale, { opensAt });
    await page.route(`**/api/sales/${sale.id}`, (route) =>
      route.fulfill({ json: { ...sale, opensAt: new Date(opensAt) } }),
    );
    await setHidden(page, false);
    await expect(button(page, 'Buy now')).toBeEnabled();
    expect(now()).toBeGreaterThan(opensAt - SECOND);
    await button(page, 'Buy now').click();
    await expect(answers(page)).toContainText('yours, pay by');
  });
}

test('the opening time is in the shopper’s own zone', async ({ newPage, createSale }) => {
  const sale = await createSale({ opensAt: '2099-01-08T12:00:00Z', closesAt: '2099-01-08T14:00:00Z' });
  const page = await newPage(undefined, { timezoneId: 'Asia/Shanghai' });
  await page.goto(`/zh/sales/${sale.id}`);
  await expect(page.locator('time')).toHaveText(/1月8日.*20:00/);
});

test('a phone that slept through the countdown, and past its pass, wakes ready to buy', async ({
  newPage,
  createSale,
}) => {
  const sale = await createSale(opensIn(HOUR));
  const page = await newPage(await newShopper(), { viewport: phone });
  await page.clock.install();
  await visit(page, sale);
  await setHidden(page, true);
  await page.context().setOffline(true);
  await page.clock.pauseAt(Date.now() + MINUTE);
  await revise(sale, { opensAt: now() });

  // Asleep, the wall clock goes on and no timer fires.
  await page.clock.setSystemTime(Date.now() + HOUR);
  await page.clock.resume();
  await page.context().setOffline(false);
  const newPass = page.waitForResponse(/\/pass$/);
  await setHidden(page, false);
  await newPass;
  await button(page, 'Buy now').click();
  await expect(answers(page)).toContainText('yours, pay by');
  expect(await ordersIn(sale)).toHaveLength(1);
});

test('a hidden tab asks for nothing, and catches up when shown', async ({ page, createSale }) => {
  const sale = await createSale();
  await page.clock.install();
  await visit(page, sale);
  await setHidden(page, true);
  await page.waitForLoadState('networkidle');
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname));
  await page.clock.runFor(MINUTE);
  await page.evaluate(() => fetch('/api/health'));
  expect(asked).toEqual(['/api/health']);
  await setHidden(page, false);
  await expect.poll(() => asked).toContain(`/api/sales/${sale.id}`);
});

test('a claim made without a network goes through when it is back', async ({ page, createSale }) => {
  const sale = await createSale({ limitPerBuyer: 5 });
  await visit(page, sale);
  await page.context().setOffline(true);
  await expect(answers(page)).toContainText('You are offline');
  await button(page, 'Buy now').click();
  await expect(answers(page)).toContainText('No connection, trying again');
  await page.context().setOffline(false);
  await expect(answers(page)).toContainText('yours, pay by');
  expect(await ordersIn(sale)).toHaveLength(1);
});

test('a reload in mid-claim sends the same claim again', async ({ page, createSale }) => {
  const sale = await createSale({ limitPerBuyer: 5 });
  await visit(page, sale);
  await page.route(CLAIM, () => undefined, { times: 1 });
  const sent = page.waitForRequest(CLAIM);
  await button(page, 'Buy now').dblclick();
  const { claimId } = (await sent).postDataJSON();
  await expect(button(page, 'One moment…')).toBeDisabled();
  await page.reload();
  await expect(answers(page)).toContainText('yours, pay by');
  expect(await ordersIn(sale)).toMatchObject([{ claimId }]);
});

test('a shed claim says “busy, trying again”, and gets through under the same id', async ({
  page,
  createSale,
  adminApi,
}) => {
  const shed = async (shedPercent) =>
    expect(await adminApi.put('/api/admin/traffic', { data: { shedPercent, readOnly: false } })).toBeOK();
  const sale = await createSale();
  await visit(page, sale);
  const ids = [];
  page.on('request', (request) => CLAIM.test(request.url()) && ids.push(request.postDataJSON().claimId));
  try {
    await shed(100);
    await button(page, 'Buy now').click();
    await expect(answers(page)).toContainText('Busy, trying again');
    await expect.poll(() => ids.length).toBeGreaterThan(1);
  } finally {
    await shed(0);
  }
  await expect(answers(page)).toContainText('yours, pay by');
  expect(new Set(ids).size).toBe(1);
});
