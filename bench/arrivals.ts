import { EventEmitter, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { field, request, type Answer, type Connection } from './connection';
import { expectOutcomes, sendCrowd } from './crowd';
import { alternate, type Figure } from './figures';
import type { Run } from './orders';
import { BROWSER } from './page';
import { ORIGIN, type Rig } from './rig';
import { BenchSale, persist } from './sale';
import { meterCpu } from './usage';

/** Makes an account, and gives the answer that signed it in. */
type SignUp = (connection: Connection, email: string, headers: string) => Promise<Answer>;

let arrived = 0;

/** Headers of a newcomer from an address of their own, as the proxy in front would report it. */
export function addressOf(number: number): string {
  return `origin: ${ORIGIN}\r\nx-forwarded-for: 2001:db8:${number.toString(16)}::1\r\n`;
}

async function arrive(rig: Rig, visits: number, signUp: SignUp): Promise<Run> {
  const sale = await BenchSale.open([], visits);
  const cpu = meterCpu(rig.pids());
  const load = await sendCrowd({ port: rig.port, connections: Math.ceil(visits / 6), visits }, async (connection) => {
    const number = arrived++;
    const headers = addressOf(number);
    await persist(connection, request('GET', `/sales/${sale.sale.id}`, BROWSER));
    const signedUp = await signUp(connection, `arrival-${number}@example.com`, headers);
    const cookie = /next-auth\.session-token=[^;]+/.exec(signedUp.text)?.[0];
    if (!cookie) return `sign-up ${signedUp.status}`;
    const pass = await persist(connection, request('POST', `${sale.path}/pass`, `${headers}cookie: ${cookie}\r\n`, ''));
    return (await persist(connection, sale.claim(`authorization: Bearer ${field(pass, 'pass') ?? ''}\r\n`))).status;
  });
  const details = { p50: load.p50, p99: load.p99, ...cpu(visits), generatorLoad: load.generatorLoad };
  expectOutcomes(load, 202);
  await sale.finish({ held: visits });
  return { value: load.perSecond, details };
}

/** Fills in the sign-up form as a browser without JavaScript sends it. */
export async function byPassword({ port }: Rig): Promise<SignUp> {
  const html = await (await fetch(`http://127.0.0.1:${port}/sign-up`)).text();
  const form = html.split('<form').find((each) => each.includes('name="password"')) ?? '';
  const hidden = [...form.matchAll(/<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?/g)];
  const part = (name = '', value = ''): string =>
    `--part\r\ncontent-disposition: form-data; name="${name}"\r\n\r\n${value.replaceAll('&quot;', '"')}\r\n`;
  const fixed =
    hidden.map(([, name, value]) => part(name, value)).join('') + part('password', 'a long enough password');
  return (connection, email, headers) => {
    const body = `${fixed}${part('email', email)}--part--\r\n`;
    return persist(connection, request('POST', '/sign-up', headers, body, 'multipart/form-data; boundary=part'));
  };
}

async function startMailbox(): Promise<{ url: string; byCode: SignUp; server: SMTPServer }> {
  const codes = new EventEmitter().setMaxListeners(0);
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done) {
      void text(stream).then((mail) => {
        codes.emit(envelope.rcptTo[0]?.address ?? '', /^Subject: .*?(\d{6})/m.exec(mail)?.[1]);
        done();
      });
    },
  }).on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const byCode: SignUp = async (connection, email, headers) => {
    const mailed = once(codes, email, { signal: AbortSignal.timeout(60_000) });
    await persist(connection, request('POST', '/api/sign-in/code', headers, JSON.stringify({ email })));
    const [code] = (await mailed) as [string];
    return persist(connection, request('POST', '/api/sign-in', headers, JSON.stringify({ email, code })));
  };
  return { url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`, byCode, server };
}

export async function arrivals(rig: Rig): Promise<Figure[]> {
  const mailbox = await startMailbox();
  // With mail set up, a password account would have to be verified by a code too.
  const warmed = async (
    settings: Record<string, string>,
    visits: number,
    signUp: () => Promise<SignUp>,
  ): Promise<Run> => {
    await rig.restart(settings);
    await arrive(rig, visits / 3, await signUp());
    return arrive(rig, visits, await signUp());
  };
  const { code, password } = await alternate({
    code: () => warmed({ SMTP_URL: mailbox.url }, 1500, () => Promise.resolve(mailbox.byCode)),
    password: () => warmed({}, 150, () => byPassword(rig)),
  }).finally(() => mailbox.server.close());
  const baseline = { name: 'the same with a password', value: password.value };
  return [
    { name: 'New arrivals (page, sign-up by code, pass, claim)', unit: 'a second', ...code, baseline },
    { name: 'New arrivals with a password', unit: 'a second', ...password },
  ];
}
