import { expect, onTestFinished, test } from 'vitest';
import { startMailServer, useSmtpUrl } from '@/test/smtp';
import { deliver } from './transport';

const mail = { from: 'shop@example.com', to: 'buyer@example.com', subject: 'Paid', text: 'Thank you.' };

test.each([
  ['smtps', { secure: true }],
  ['smtp', { disabledCommands: ['AUTH'] }],
])('mail to %s goes encrypted, and only to a server whose certificate is trusted', async (scheme, options) => {
  const encrypted = [];
  const onMailFrom = (_address, session, done) => done(void encrypted.push(session.secure));
  const server = await startMailServer({ ...options, onMailFrom });
  onTestFinished(server.stop);

  await useSmtpUrl(`${scheme}://127.0.0.1:${server.port}?maxRequeues=0`);
  await expect(deliver(mail)).rejects.toThrow('certificate');
  await useSmtpUrl(`${scheme}://127.0.0.1:${server.port}?tls.rejectUnauthorized=false`);
  await deliver(mail);
  expect(encrypted).toEqual([true]);
});
