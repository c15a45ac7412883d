import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripeAccount, StripeRefusal } from './stripe/account';
import { webhookSender } from './stripe/webhooks';

const KEY = 'sk_test_standin';
const WEBHOOK_SECRET = 'whsec_standin';

const calm = {
  /** The API answers 503. Checkout pages still take money. */
  down: false,
  /** The API acts at once, and answers this much later. */
  slowMs: 0,
  /** So many of the next writes act, and then lose their connection. */
  lostReplies: 0,
  /** Every webhook comes three times at once. */
  repeating: false,
  /** Webhooks are held back until `deliverWebhooks`. */
  silent: false,
  /** How a new refund starts: `pending` as with WeChat Pay, until `endRefund`. */
  refundStatus: 'succeeded',
};

/** Reads Stripe's form encoding, `a[0][b]=c`. */
function nested(form) {
  const root = {};
  for (const [name, value] of new URLSearchParams(form)) {
    const path = name.match(/[^[\]]+/g);
    path.slice(0, -1).reduce((node, key) => (node[key] ??= {}), root)[path.at(-1)] = value;
  }
  return root;
}

function checkoutPage({ status, amount_total, currency, cancel_url }) {
  const form = `<p>${amount_total} ${currency}</p><form method="post"><button>Pay</button></form><a href="${cancel_url}">Back</a>`;
  return `<!doctype html><html lang="en"><title>Checkout</title>${status === 'open' ? form : `<p>This session is ${status}.</p>`}`;
}

/** A local stand-in for the part of Stripe's API that the shop uses. Give a shop its `settings`. */
export async function startStripe() {
  const switches = { ...calm };
  const stopped = new AbortController();
  const { emit, ...webhooks } = webhookSender(WEBHOOK_SECRET, switches, stopped.signal);
  const account = stripeAccount(emit, (id) => `${url}/pay/${id}`);
  const answered = new Map();
  const list = (objects) => ({ object: 'list', has_more: false, data: [...objects].reverse() });
  const endpoints = {
    'POST /v1/checkout/sessions': (params) => account.createSession(params),
    'GET /v1/checkout/sessions': () => list(account.sessions.values()),
    'GET /v1/checkout/sessions/:id': (_, id) => account.session(id),
    'POST /v1/checkout/sessions/:id/expire': (_, id) => account.expire(id),
    'GET /v1/payment_intents/:id': (_, id) => account.intent(id),
    'POST /v1/refunds': (params) => account.createRefund(params, switches.refundStatus),
    'GET /v1/refunds': (params) => list(account.refundsOf(params.payment_intent)),
  };

  function callApi({ method, headers }, path, id, form) {
    if (switches.down) throw new StripeRefusal('Stripe is down', { status: 503, type: 'api_error' });
    if (headers.authorization !== `Bearer ${KEY}`) throw new StripeRefusal('Invalid API Key provided', { status: 401 });
    const endpoint = endpoints[`${method} ${id ? path.replace(id, ':id') : path}`];
    if (!endpoint) throw new StripeRefusal('Unrecognized request URL', { status: 404 });
    const key = headers['idempotency-key'];
    const earlier = answered.get(key);
    if (earlier && earlier.request !== path + form) {
      throw new StripeRefusal('This key was used with other parameters', { type: 'idempotency_error' });
    }
    const body = earlier?.body ?? JSON.stringify(endpoint(nested(form), id));
    if (key) answered.set(key, { request: path + form, body });
    return body;
  }

  async function serve(request, response) {
    const { pathname, search } = new URL(request.url, url);
    const [id] = /(cs_test|pi)_\w+/.exec(pathname) ?? [];
    const form = request.method === 'POST' ? await text(request) : search;
    if (pathname.startsWith('/pay/')) {
      const session = account.session(id);
      if (request.method === 'POST' && account.pay(id))
        return response.writeHead(303, { location: session.success_url }).end();
      return response.writeHead(200, { 'content-type': 'text/html' }).end(checkoutPage(session));
    }
    const body = callApi(request, pathname, id, form);
    if (request.method === 'POST' && switches.lostReplies > 0) {
      switches.lostReplies -= 1;
      return response.destroy();
    }
    // In steps, so that switching it off frees the answers that wait.
    for (let waited = 0; waited < switches.slowMs; waited += 20) await sleep(20, undefined, { signal: stopped.signal });
    response.writeHead(200, { 'content-type': 'application/json' }).end(body);
  }

  const server = createServer((request, response) =>
    serve(request, response).catch(({ status = 500, message, error = { type: 'api_error', message } }) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error })),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  return {
    ...account,
    ...webhooks,
    switches,
    settings: { STRIPE_API_URL: url, STRIPE_SECRET_KEY: KEY, STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET },
    /** The session behind a `redirectUrl`. */
    sessionAt: (redirectUrl) => account.session(redirectUrl.split('/').at(-1)),
    calmDown: () => void Object.assign(switches, calm),
    async stop() {
      stopped.abort();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
