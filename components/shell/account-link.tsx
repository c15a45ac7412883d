'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useSession } from '@/components/account/use-session';
import { Link } from '@/components/ui/link';
import { usePath } from '@/components/ui/use-path';
import { signInPath } from '@/lib/domain/session';

/** Until the session is known, and without JavaScript, it leads to the account page, which asks for a sign-in. */
export function AccountLink(): ReactNode {
  const t = useTranslations('shell');
  const path = usePath();
  const signedOut = useSession() === null;
  const signIn = /^\/(sign-|reset-password)/.test(path) ? '/sign-in' : signInPath(path);
  return (
    <Link href={signedOut ? signIn : '/account'} className="nav-link w-[4.75rem]">
      {t(signedOut ? 'signIn' : 'account')}
    </Link>
  );
}
