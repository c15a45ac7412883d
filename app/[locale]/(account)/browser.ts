import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cookiesFor } from '@/lib/accounts/cookies';
import type { Signer } from '@/lib/accounts/session';
import { localePath, type Locale } from '@/lib/domain/locale';
import { safeNext } from '@/lib/domain/session';
import { clientAddress } from '@/lib/traffic/client-address';

export async function browserAddress(): Promise<string> {
  return clientAddress((await headers()).get('x-forwarded-for'));
}

/** Signs the browser in to an account or, with null, out. */
export async function setSession(account: Signer | null): Promise<void> {
  const jar = await cookies();
  for (const cookie of await cookiesFor(account)) jar.set(cookie);
}

export async function continueAs(account: Signer | null, locale: Locale, next: string): Promise<never> {
  await setSession(account);
  redirect(localePath(locale, safeNext(next)));
}
