import { test as base, expect } from '@playwright/test';
import { createAdminToken } from '@/lib/admin/tokens';
import { HOUR, MINUTE } from '@/lib/domain/time';
import { newAdmin, newShopper } from '@/test/accounts';
import { openShop } from './shop';

export { expect };

export const test = base.extend({
  /** A file that sets this with `test.use` gets a shop of its own. Other files may share one, one after another. */
  shopSettings: [{}, { scope: 'worker', option: true }],

  shop: [
    async ({ shopSettings }, use) => {
      const shop = await openShop(shopSettings);
      await use(shop);
      await shop.close();
    },
    { scope: 'worker', timeout: 300_000 },
  ],

  baseURL: ({ shop }, use) => use(shop.url),

  adminToken: [async ({ shop: _ }, use) => use(await createAdminToken('e2e')), { scope: 'worker' }],

  /** Playwright's `request`, with the admin token. */
  adminApi: async ({ playwright, baseURL, adminToken }, use) => {
    const extraHTTPHeaders = { authorization: `Bearer ${adminToken}` };
    const api = await playwright.request.newContext({ baseURL, extraHTTPHeaders });
    await use(api);
    await api.dispose();
  },

  /** Makes an open sale of ten units, or whatever `fields` say, and answers it as the API does. */
  createSale: ({ adminApi }, use) =>
    use(async (fields = {}) => {
      const data = {
        title: 'Winter drop',
        currency: 'USD',
        opensAt: new Date(Date.now() - MINUTE),
        closesAt: new Date(Date.now() + HOUR),
        items: [{ name: 'Wool coat', price: 4900, stock: 10 }],
        ...fields,
      };
      const response = await adminApi.post('/api/admin/sales', { data });
      expect(response.status(), await response.text()).toBe(201);
      return response.json();
    }),

  /** Signs `page`, or another, in to an account of test/accounts.ts. */
  signIn: ({ page, baseURL }, use) =>
    use(async (account, on = page) => {
      const [name, value] = account.cookie.split('=');
      await on.context().addCookies([{ name, value, url: baseURL, httpOnly: true }]);
      return account;
    }),

  /** Signs `page` in as a new admin. */
  admin: async ({ signIn }, use) => use(await signIn(await newAdmin())),

  /** Signs `page` in as a new test account with USD 1,000 of credit. */
  shopper: async ({ signIn }, use) => use(await signIn(await newShopper({ credit: 100_000 }))),

  /** A page in a browser of its own, with these context options, signed in to `account` if one is given. */
  newPage: async ({ browser, signIn }, use) => {
    const pages = [];
    await use(async (account, options = {}) => {
      const page = await browser.newPage(options);
      pages.push(page);
      if (account) await signIn(account, page);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});
