import { expect, test } from 'vitest';
import { fromStripeAmount, isChargeable, toStripeAmount } from './amounts';

test.each([
  [820, 'USD', 820],
  [500, 'JPY', 500],
  [1250, 'KWD', 1250],
  [500, 'ISK', 50_000],
  [50_000, 'MGA', 500],
])('%i minor units of %s are %i at Stripe', (amount, currency, theirs) => {
  expect(toStripeAmount(amount, currency)).toBe(theirs);
  expect(fromStripeAmount(theirs, currency)).toBe(amount);
  expect(isChargeable(amount, currency)).toBe(true);
});

test.each([
  [49, 'USD'],
  [0, 'CNY'],
  [1255, 'KWD'],
  [50_050, 'MGA'],
  [5000, 'UGX'],
])('Stripe is not offered for %i minor units of %s', (amount, currency) => {
  expect(isChargeable(amount, currency)).toBe(false);
});
