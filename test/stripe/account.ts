import { randomBytes } from 'node:crypto';

const newId = (prefix) => `${prefix}_${randomBytes(12).toString('hex')}`;
const seconds = () => Math.floor(Date.now() / 1000);

export class StripeRefusal extends Error {
  constructor(message, { status = 400, type = 'invalid_request_error', ...detail } = {}) {
    super(message);
    Object.assign(this, { status, error: { type, message, ...detail } });
  }
}

function need(value, param) {
  if (value === undefined) throw new StripeRefusal(`Missing ${param}`, { code: 'parameter_missing', param });
  return value;
}

function find(objects, id) {
  if (!objects.has(id)) throw new StripeRefusal(`No such object: ${id}`, { status: 404, code: 'resource_missing' });
  return objects.get(id);
}

/** The objects of a Stripe account and the rules between them. `emit(type, object)` hears of every change. */
export function stripeAccount(emit, pageOf) {
  const [sessions, intents, refunds, intentData] = [new Map(), new Map(), new Map(), new Map()];
  const disputes = new Map();
  const refundsOf = (intent) => [...refunds.values()].filter((each) => !intent || each.payment_intent === intent);
  /** What the merchant has of a payment, in Stripe's units. */
  const kept = (intent) =>
    refundsOf(intent).reduce(
      (left, each) => left - (each.status === 'failed' ? 0 : each.amount),
      intents.get(intent).amount,
    );

  return {
    sessions,
    refunds,
    refundsOf,
    kept,
    session: (id) => find(sessions, id),
    intent: (id) => find(intents, id),

    createSession(params) {
      need(params.mode, 'mode');
      const lines = Object.values(need(params.line_items, 'line_items'));
      const amount = lines.reduce(
        (sum, line) => sum + need(line.price_data.unit_amount, 'unit_amount') * line.quantity,
        0,
      );
      const { currency } = lines[0].price_data;
      const expiresAt = Number(params.expires_at ?? seconds() + 86_400);
      if (expiresAt < seconds() + 1800 || expiresAt > seconds() + 86_400) {
        throw new StripeRefusal('expires_at must be 30 minutes to 24 hours away', { param: 'expires_at' });
      }
      if (currency === 'usd' && amount < 50) throw new StripeRefusal('Amount too small', { code: 'amount_too_small' });
      const id = newId('cs_test');
      intentData.set(id, params.payment_intent_data ?? {});
      sessions.set(id, {
        ...{ id, object: 'checkout.session', mode: params.mode, status: 'open', payment_status: 'unpaid' },
        ...{ amount_total: amount, currency, payment_intent: null, expires_at: expiresAt, url: pageOf(id) },
        client_reference_id: params.client_reference_id ?? null,
        success_url: need(params.success_url, 'success_url'),
        cancel_url: params.cancel_url ?? null,
      });
      return sessions.get(id);
    },

    expire(id) {
      const session = find(sessions, id);
      if (session.status !== 'open') throw new StripeRefusal('Only an open Checkout Session can be expired');
      emit('checkout.session.expired', Object.assign(session, { status: 'expired', url: null }));
      return session;
    },

    /** The buyer pays. Answers the PaymentIntent's id, or null if the session takes no more money. */
    pay(id) {
      const session = find(sessions, id);
      if (session.status !== 'open') return null;
      const { amount_total: amount, currency } = session;
      const { metadata = {} } = intentData.get(id);
      const intent = { id: newId('pi'), object: 'payment_intent', status: 'succeeded', amount, currency, metadata };
      intents.set(intent.id, intent);
      Object.assign(session, { status: 'complete', payment_status: 'paid', payment_intent: intent.id, url: null });
      emit('checkout.session.completed', session);
      return intent.id;
    },

    createRefund({ payment_intent, amount: asked, metadata = {} }, status = 'succeeded') {
      const { currency } = find(intents, need(payment_intent, 'payment_intent'));
      const left = kept(payment_intent);
      const amount = Number(asked ?? left);
      if (['needs_response', 'lost'].includes(disputes.get(payment_intent)?.status)) {
        throw new StripeRefusal('The charge is disputed', { code: 'charge_disputed' });
      }
      if (left === 0) throw new StripeRefusal('Already refunded', { code: 'charge_already_refunded' });
      if (amount > left) throw new StripeRefusal('More than is left of the charge', { param: 'amount' });
      const refund = { id: newId('re'), object: 'refund', payment_intent, amount, currency, metadata, status };
      refunds.set(refund.id, refund);
      emit('refund.created', refund);
      emit('charge.refunded', { id: newId('ch'), object: 'charge', payment_intent });
      return refund;
    },

    /** The bank answers: `succeeded` or `failed`. */
    endRefund(id, status) {
      const failure = status === 'failed' && { failure_reason: 'expired_or_canceled_card' };
      emit(failure ? 'refund.failed' : 'refund.updated', Object.assign(find(refunds, id), { status }, failure));
    },

    /** Opens a dispute or, with `won` or `lost`, closes it. */
    dispute(payment_intent, status = 'needs_response') {
      const { amount, currency } = find(intents, payment_intent);
      const id = disputes.get(payment_intent)?.id ?? newId('dp');
      disputes.set(payment_intent, { id, object: 'dispute', payment_intent, amount, currency, status });
      emit(`charge.dispute.${status === 'needs_response' ? 'created' : 'closed'}`, disputes.get(payment_intent));
    },
  };
}
