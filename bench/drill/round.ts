import { setTimeout as sleep } from 'node:timers/promises';
import { sumOf } from '@/lib/domain/collections';
import { HOUR, SECOND, toIso } from '@/lib/domain/time';
import { readBooks, type Books } from './books';
import { checkAudit, checkInstances, checkLastWords, checkMail } from './check-aftermath';
import { checkAnswers, RESUME_WITHIN_MS } from './check-answers';
import { checkBooks } from './check-books';
import { CREDIT, Crowd, STOCK } from './crowd';
import type { Dice } from './dice';
import type { Fault, Stage } from './faults/fault';
import { httpClient } from './http';
import type { Shop } from './shop';
import type { Scene } from './shopper';
import type { Story, Violation } from './story';
import { comesTrue, waitFor } from './wait';

const TITLE = 'Crash drill';
const UNITS = sumOf(Object.values(STOCK), Number);

export interface Outcome {
  violations: Violation[];
  requests: number;
  /** Requests answered 503, or not at all. */
  turnedAway: number;
  paid: number;
  slowestAnswerMs: number;
  /** From the services being back until shoppers who came then had all ordered and paid. */
  resumedMs: number;
}

interface Status {
  id: string;
  items: { id: string; state: string }[];
}

async function createSale({ url, adminToken: token }: Shop, fault: Fault, dice: Dice): Promise<Status> {
  const body = {
    ...{ title: TITLE, currency: 'USD', admissionFactor: 2, segments: dice.pick([1, 3]) },
    ...{ opensAt: toIso(Date.now() - SECOND), closesAt: toIso(Date.now() + HOUR) },
    items: Object.entries(STOCK).map(([name, stock]) => ({ name, stock, price: dice.between(100, 9900) })),
    ...fault.sale?.(),
  };
  const call = httpClient(url);
  await waitFor('a healthy shop', async () => (await call('health', '/api/health')).status === 200);
  const created = await call<Status>('create', '/api/admin/sales', { token, body });
  if (created.status !== 201) throw new Error(`The sale was not created: ${created.text}`);
  // A page that nobody has ever asked for is in no cache.
  await call('page', `/sales/${created.body.id}`);
  return created.body as Status;
}

/** Keeps loading the sale's page and status, as those do who only look. */
async function lookOn({ call, story, claimsMade, signal }: Scene): Promise<void> {
  const looks: Promise<unknown>[] = [];
  const noteSoldOut = ({ items = [] }: Partial<Status>): void => {
    for (const { id: itemId, state } of items) {
      if (state === 'sold_out') story.soldOut.push({ itemId, claimsMade: claimsMade.get(itemId)?.size ?? 0 });
    }
  };
  while (!signal.aborted) {
    looks.push(call('page', `/sales/${story.saleId}`));
    looks.push(call<Status>('status', `/api/sales/${story.saleId}`).then(({ body }) => noteSoldOut(body)));
    await sleep(250);
  }
  await Promise.all(looks);
}

async function snapshotOf({ ledger }: Shop, saleId: string): Promise<Books> {
  const connection = await ledger.getConnection();
  await connection.query('start transaction with consistent snapshot');
  return readBooks(connection, saleId).finally(() => connection.destroy());
}

/** A day passes, so that the workers retire finished sales and later rounds do not carry them. */
async function closeSale({ url, adminToken: token, ledger }: Shop, saleId: string): Promise<void> {
  await ledger.query('update sales set ended_at = ended_at - interval 1 day where retired_at is null');
  await httpClient(url)('close', `/api/admin/sales/${saleId}/close`, { method: 'POST', token });
}

/** One sale: a crowd arrives, the fault strikes, the shop recovers by itself, and everything is checked. */
export async function playRound(shop: Shop, fault: Fault, dice: Dice): Promise<Outcome> {
  for (const instance of shop.instances) instance.output = '';
  const sale = await createSale(shop, fault, dice);
  const [scarce, spare] = sale.items.map(({ id }) => id) as [string, string];
  const stock = { [scarce]: STOCK.scarce, [spare]: STOCK.spare };
  const story: Story = { saleId: sale.id, stock, credit: CREDIT, claims: [], orders: [], soldOut: [], exchanges: [] };
  const over = new AbortController();
  const scene = { story, call: httpClient(shop.url, story.exchanges), claimsMade: new Map(), signal: over.signal };
  const crowd = new Crowd(scene, shop.accounts, dice, { scarce, spare });
  const endings: (() => unknown)[] = [];
  const stage: Stage = { shop, dice, story, crowd, atEnd: (step) => endings.push(step) };
  const violations: Violation[] = [];
  const missed = (error: unknown): unknown => violations.push({ kind: 'fault missed', detail: String(error) });

  await fault.prepare?.(stage);
  const lookingOn = lookOn(scene);
  crowd.letIn('before');
  await comesTrue(() => story.claims.some(({ state }) => state === 'ordered'));
  await sleep(dice.between(0, 100));
  crowd.letIn('during');
  await fault.strike(stage).catch(missed);
  const backAt = performance.now();
  crowd.letIn('after');

  const paid = (): number => crowd.everyone.filter(({ paidAt }) => paidAt !== undefined).length;
  await comesTrue(() => paid() >= UNITS, 30 * SECOND);
  const lastPaidAt = Math.max(...crowd.groups.after.map(({ paidAt }) => paidAt ?? performance.now()));
  const resumedMs = Math.round(lastPaidAt - backAt);
  if (resumedMs > RESUME_WITHIN_MS) violations.push({ kind: 'slow to resume', detail: `${resumedMs} ms` });
  over.abort();
  await Promise.all([crowd.gone(), lookingOn]);
  for (const step of endings) await Promise.resolve().then(step).catch(missed);

  violations.push(...(await checkAudit(shop, story, fault.setsAside ?? 0)));
  const books = await snapshotOf(shop, sale.id);
  violations.push(
    ...(await checkLastWords(crowd, story, books)),
    ...(await checkMail(shop, books, fault.awaitsMail ?? false)),
    ...checkBooks(story, books),
    ...checkAnswers(story.exchanges, shop.web.absences),
    ...checkInstances(shop),
  );
  await closeSale(shop, sale.id);
  return {
    violations,
    requests: story.exchanges.length,
    turnedAway: story.exchanges.filter(({ status }) => status === 503 || status === 0).length,
    paid: paid(),
    slowestAnswerMs: Math.round(Math.max(...story.exchanges.map(({ from, to }) => to - from))),
    resumedMs,
  };
}
