'use server';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import { formAction } from '@/app/_lib/form-action';
import { requireAccount } from '@/app/_lib/session';
import { requestCode, requestReset, resetPassword, signInWithCode } from '@/lib/accounts/code-sign-in';
import { codeField, emailField, newPasswordField, passwordField } from '@/lib/accounts/fields';
import { signInWithPassword, signUp } from '@/lib/accounts/password-sign-in';
import { mustVerify } from '@/lib/accounts/standing';
import { localePath } from '@/lib/domain/locale';
import { pathWithNext, safeNext } from '@/lib/domain/session';
import { browserAddress, continueAs } from './browser';

const returning = z.object({ next: z.string().optional().transform(safeNext) });

export const signInAction = formAction(
  returning.extend({ email: emailField, password: passwordField }),
  async ({ next, ...credentials }, { locale }) => {
    const account = await signInWithPassword({ ...credentials, clientAddress: await browserAddress() });
    return account.ok ? continueAs(account.value, locale, next) : account;
  },
);

export const signUpAction = formAction(
  returning.extend({ email: emailField, password: newPasswordField }),
  async ({ next, ...credentials }, { locale }) => {
    const attempt = { ...credentials, clientAddress: await browserAddress() };
    const account = await signUp(attempt, locale);
    if (!account.ok) return account;
    if (!mustVerify(account.value)) return continueAs(account.value, locale, next);
    const sent = await requestCode(attempt, locale, account.value);
    return continueAs(account.value, locale, pathWithNext('/verify', next) + (sent.ok ? '&sent' : ''));
  },
);

export const sendVerificationAction = formAction(z.object({}), async (_input, { locale }) => {
  const account = await requireAccount('/verify', locale);
  return requestCode({ email: account.email, clientAddress: await browserAddress() }, locale, account);
});

export const verifyAction = formAction(returning.extend({ code: codeField }), async ({ next, code }, { locale }) => {
  const signedIn = await requireAccount('/verify', locale);
  const account = await signInWithCode(
    { email: signedIn.email, code, locale, clientAddress: await browserAddress() },
    signedIn,
  );
  return account.ok ? continueAs(account.value, locale, next) : account;
});

export const requestResetAction = formAction(
  returning.extend({ email: emailField }),
  async ({ next, email }, { locale }) => {
    const sent = await requestReset({ email, clientAddress: await browserAddress() }, locale);
    if (!sent.ok) return sent;
    redirect(localePath(locale, `${pathWithNext('/reset-password', next)}&email=${encodeURIComponent(email)}`));
  },
);

export const resetPasswordAction = formAction(
  returning.extend({ email: emailField, code: codeField, password: newPasswordField }),
  async ({ next, password, ...guess }, { locale }) => {
    const account = await resetPassword({ ...guess, locale, clientAddress: await browserAddress() }, password);
    return account.ok ? continueAs(account.value, locale, next) : account;
  },
);
