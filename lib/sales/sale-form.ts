import { z } from 'zod';
import { isCurrency } from '@/lib/domain/money';
import { now } from '@/lib/platform/clock';
import { FieldReader } from './field-reader';
import { amendmentSchema, saleInputSchema, wordingSchema, type Amendment } from './sale-input';

const fields = z.record(z.string(), z.string());

function comingTime(form: FieldReader, name: string): string | undefined {
  const time = form.time(name);
  if (time && Date.parse(time) <= now()) form.refuse(name, 'time_past');
  return time;
}

function wording(form: FieldReader): object {
  return { title: form.text('title'), description: form.text('description') };
}

function amendable(form: FieldReader): object {
  return {
    closesAt: comingTime(form, 'closesAt'),
    challenge: form.text('challenge') !== '',
    minAccountAgeSeconds: form.seconds('minAccountAgeSeconds', 3600),
    admissionFactor: form.decimal('admissionFactor'),
  };
}

function item(form: FieldReader, row: string): object {
  if (form.text(`${row}.name`) === '') form.refuse(`${row}.name`, 'required');
  return {
    sku: form.text(`${row}.sku`) || undefined,
    name: form.text(`${row}.name`),
    price: form.amount(`${row}.price`),
    stock: form.whole(`${row}.stock`),
    waves: form.rows(`${row}.waves`, (wave) => ({ at: form.time(`${wave}.at`), stock: form.whole(`${wave}.stock`) })),
  };
}

function shipping(form: FieldReader): object {
  const shipsTo = form.rows('shipsTo', (row) => ({
    country: form.text(`${row}.country`),
    fee: form.optional(`${row}.fee`, form.amount) ?? undefined,
  }));
  return { shippingFee: form.amount('shippingFee'), shipsTo: shipsTo.length > 0 ? shipsTo : null };
}

/** The form of a sale that has not opened, read into what the admin API takes. */
export const saleForm = fields.transform((values, { issues }) => {
  const form = new FieldReader(values, issues);
  if (!isCurrency(form.text('currency'))) {
    form.refuse('currency', 'not_currency');
    return z.NEVER;
  }
  const minutes = (name: string): number => form.seconds(name, 60);
  const input = form.check(saleInputSchema, {
    ...wording(form),
    currency: form.text('currency'),
    opensAt: form.time('opensAt'),
    ...amendable(form),
    items: form.rows('items', (row) => item(form, row)),
    limitPerBuyer: form.whole('limitPerBuyer'),
    limitPerProduct: form.optional('limitPerProduct', form.whole),
    holdSeconds: minutes('holdSeconds'),
    deductAt: form.text('deductAt'),
    drawAt: form.optional('drawAt', (name) => comingTime(form, name)),
    ...shipping(form),
    standbyHoldSeconds: form.optional('standbyHoldSeconds', minutes),
    lapseLimit: form.whole('lapseLimit'),
    cancelLimit: form.whole('cancelLimit'),
    segments: form.whole('segments'),
  });
  return { values, input };
});

/** The form of a sale that has opened. Locked fields are not sent, and once it has closed `closesAt` is one of them. */
export const amendmentForm = fields.transform((values, { issues }) => {
  const form = new FieldReader(values, issues);
  const amendment: Amendment =
    'closesAt' in values
      ? form.check(amendmentSchema, { ...wording(form), ...amendable(form) })
      : form.check(wordingSchema, wording(form));
  return { values, amendment };
});
