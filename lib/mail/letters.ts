import { eq } from 'drizzle-orm';
import { createTranslator, type _Translator } from 'use-intl/core';
import { db } from '@/db/client';
import { orders } from '@/db/schema/orders';
import { items, sales } from '@/db/schema/sales';
import { localePath, type Locale } from '@/lib/domain/locale';
import { formatMoney } from '@/lib/domain/money';
import type { Instant } from '@/lib/domain/time';
import { whyNotPayable } from '@/lib/orders/payable';
import { now } from '@/lib/platform/clock';
import { publicUrl } from '@/lib/platform/config';
import type { Shop } from '@/lib/shop/shop';
import { messages, type Messages } from '@/messages';
import { CODE_MINUTES, codeFrom } from './code';
import type { Letter } from './letter';
import type { Mail, MailKind } from './outbox';
import { REMINDER_LEAD } from './sale-reminders';

interface Writer {
  t: _Translator<Pick<Messages, 'mail'>, 'mail'>;
  locale: Locale;
  time: (at: Instant) => string;
  url: (path: string) => string;
}

type MailWith<Payload> = Extract<Mail, { payload: Payload }>;

const ASKS_FOR_PAYMENT: MailKind[] = ['your_turn', 'draw_won', 'pay_reminder'];

async function orderLetter({ kind, payload }: MailWith<{ orderId: string }>, writer: Writer): Promise<Letter | null> {
  const { t, locale, time, url } = writer;
  const [found] = await db()
    .select({ order: orders, item: items.name })
    .from(orders)
    .innerJoin(items, eq(items.id, orders.itemId))
    .where(eq(orders.id, payload.orderId));
  if (!found) return null;
  const { order, item } = found;
  const asksForPayment = ASKS_FOR_PAYMENT.includes(kind);
  if (asksForPayment && whyNotPayable(order)) return null;
  // Late money has revived it.
  if (kind === 'expired' && order.state !== 'expired') return null;

  const money = (amount: number): string => formatMoney(amount, order.currency, locale);
  const values = {
    item,
    number: String(order.number),
    quantity: order.quantity,
    total: money(order.total),
    amount: money('amount' in payload ? payload.amount : order.total),
    payBy: time(order.payBy),
  };
  const parcel = [order.carrier, order.trackingNumber].filter(Boolean).join(' ');
  return {
    subject: t(`${kind}.subject`, values),
    paragraphs: [
      t(`${kind}.text`, values),
      ...(kind === 'shipped' && parcel ? [t('tracking', { parcel })] : []),
      t('order', values),
    ],
    link: { label: t(asksForPayment ? 'pay' : 'viewOrder'), url: url(`/orders/${order.id}`) },
  };
}

async function saleLetter(
  { kind, payload }: MailWith<{ saleId: string }>,
  { t, time, url }: Writer,
): Promise<Letter | null> {
  const [sale] = await db().select().from(sales).where(eq(sales.id, payload.saleId));
  if (!sale) return null;
  // Put off since the mail was queued, which queues another in time; or over.
  if (kind === 'sale_reminder' && (sale.opensAt > now() + 2 * REMINDER_LEAD || sale.closesAt <= now())) return null;
  const values = { sale: sale.title, opensAt: time(sale.opensAt) };
  return {
    subject: t(`${kind}.subject`, values),
    paragraphs: [t(`${kind}.text`, values)],
    link: { label: t('viewSale'), url: url(`/sales/${sale.id}`) },
  };
}

function codeLetter({ kind, payload }: MailWith<{ seed: string }>, { t }: Writer, shop: Shop): Letter {
  const values = { code: codeFrom(payload.seed), shop: shop.name, minutes: CODE_MINUTES };
  return {
    subject: t(`${kind}.subject`, values),
    code: values.code,
    paragraphs: [t(`${kind}.text`), t('codeAdvice', values)],
  };
}

/** Writes a mail from the facts as they are now. Null if they have changed so that it would mislead. */
export async function writeLetter(mail: Mail, shop: Shop, locale: Locale): Promise<Letter | null> {
  const clock = { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const;
  const writer: Writer = {
    t: createTranslator({ locale, messages: { mail: messages[locale].mail }, namespace: 'mail' }),
    locale,
    time: (at) => new Date(at).toLocaleString(locale, { ...clock, timeZone: shop.timeZone }),
    url: (path) => publicUrl() + localePath(locale, path),
  };
  switch (mail.kind) {
    case 'sign_in_code':
    case 'verification':
    case 'password_reset':
      return codeLetter(mail, writer, shop);
    case 'line_ended':
    case 'sale_reminder':
      return saleLetter(mail, writer);
    default:
      return orderLetter(mail, writer);
  }
}
