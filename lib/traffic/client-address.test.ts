import { expect, test } from 'vitest';
import { parseConfig } from '@/lib/platform/config';
import { closeShared } from '@/lib/platform/shared';
import { clientAddress } from './client-address';

test.each([
  ['a forged X-Forwarded-For gains nothing', '', '203.0.113.9, 127.0.0.1', '127.0.0.1'],
  ['a trusted proxy names the client', 'loopback', '192.0.2.1, ::ffff:127.0.0.1', '192.0.2.1'],
  ['an entry forged before a trusted proxy gains nothing', 'loopback', '203.0.113.9, 192.0.2.1, ::1', '192.0.2.1'],
  ['a chain of trusted proxies is followed', 'loopback, 198.51.100.0/24', '192.0.2.1,198.51.100.4, ::1', '192.0.2.1'],
  ['IPv4 is the same client over an IPv6 socket', '', '::ffff:192.0.2.1', '192.0.2.1'],
  ['IPv6 counts by its /64', '', '2001:DB8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['what is no address counts as one client', 'loopback', 'nonsense, 127.0.0.1', 'unknown'],
])('%s', async (_name, trusted, forwardedFor, client) => {
  process.env.TRUSTED_PROXIES = trusted;
  await closeShared();
  expect(clientAddress(forwardedFor)).toBe(client);
});

test('a mistyped list of proxies stops the start, and names the setting', () => {
  expect(() => parseConfig({ TRUSTED_PROXIES: 'nginx' })).toThrow(/TRUSTED_PROXIES: must list/);
});
