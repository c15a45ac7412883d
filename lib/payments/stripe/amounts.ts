import { decimalsOf } from '@/lib/domain/money';

// Stripe's own tables, which differ from ISO 4217: MGA has no decimals there, and ISK has two.
const NO_DECIMALS = 'BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' ');
const THREE_DECIMALS = 'BHD JOD KWD OMR TND'.split(' ');

/** In minor units. In other currencies the minimum depends on the exchange rate, and Stripe itself refuses. */
// prettier-ignore
const MINIMUM_CHARGES: Record<string, number> = {
  AED: 200, AUD: 50, BRL: 50, CAD: 50, CHF: 50, CZK: 1500, DKK: 250, EUR: 50, GBP: 30, HKD: 400, HUF: 17_500, INR: 50,
  JPY: 50, MXN: 1000, MYR: 200, NOK: 300, NZD: 50, PLN: 200, RON: 200, SEK: 300, SGD: 50, THB: 1000, USD: 50,
};

function shift(amount: number, places: number): number {
  return places < 0 ? amount / 10 ** -places : amount * 10 ** places;
}

function extraDecimals(currency: string): number {
  const decimals = NO_DECIMALS.includes(currency) ? 0 : THREE_DECIMALS.includes(currency) ? 3 : 2;
  return decimals - decimalsOf(currency);
}

/** Null for an amount that Stripe cannot move exactly. Money is never rounded. */
export function toStripeAmount(amount: number, currency: string): number | null {
  const converted = shift(amount, extraDecimals(currency));
  return converted % (THREE_DECIMALS.includes(currency) ? 10 : 1) === 0 ? converted : null;
}

export function fromStripeAmount(amount: number, currency: string): number {
  return Math.round(shift(amount, -extraDecimals(currency)));
}

export function isChargeable(amount: number, currency: string): boolean {
  // Stripe documents UGX both with no decimals and with two, and a wrong guess is wrong a hundredfold.
  if (currency === 'UGX') return false;
  return amount >= (MINIMUM_CHARGES[currency] ?? 1) && toStripeAmount(amount, currency) !== null;
}
