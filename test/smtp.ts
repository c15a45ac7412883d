import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { closeShared } from '@/lib/platform/shared';

/** A real SMTP server on loopback. `handlers` are smtp-server's, such as an `onRcptTo` that refuses. */
export async function startMailServer({ port = 0, ...handlers } = {}) {
  const mails = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done) {
      simpleParser(stream).then((mail) => {
        mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
        done();
      }, done);
    },
    ...handlers,
  });
  // A shop that is killed resets its connections.
  server.on('error', () => undefined);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const mailsTo = (email) => mails.filter(({ recipients }) => recipients.includes(email));
  const { port: taken } = server.server.address();
  return {
    port: taken,
    url: `smtp://127.0.0.1:${taken}`,
    mails,
    mailsTo,
    /** The code in the newest mail to an address. */
    codeFor: (email) =>
      mailsTo(email)
        .at(-1)
        ?.text.match(/^\d{6}/)?.[0],
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}

/** Points this Vitest file's shop at an SMTP server, or with '' at none. */
export async function useSmtpUrl(url) {
  process.env.SMTP_URL = url;
  await closeShared();
}
