'use client';
import { useQueryClient } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import type { FormAction, FormState } from '@/lib/domain/form';
import { localePath } from '@/lib/domain/locale';
import type { Refusal } from '@/lib/domain/result';
import { CodeInput } from './code-input';
import { EmailInput } from './email-input';

async function post(url: string, fields: Record<string, string>): Promise<FormState> {
  const typed = Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, [value]]));
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(fields),
    });
    return response.ok ? { done: true } : { typed, refusal: (await response.json()) as Refusal };
  } catch {
    return { typed, refusal: { ok: false, code: 'busy', reason: 'unreachable' } };
  }
}

interface Props {
  /** Such as the address of an account that has yet to verify it. */
  defaultEmail?: string;
  /** The page to go to afterwards. Without it the page stays, and its queries, `useSession` among them, start over. */
  next?: string;
}

/** Signs in, signs up or verifies by a mailed code, without leaving the page. Needs the `codeSignIn` messages. */
export function CodeSignIn({ defaultEmail = '', next }: Props): ReactNode {
  const t = useTranslations('codeSignIn');
  const locale = useLocale();
  const queries = useQueryClient();
  const [{ email, sent }, setStep] = useState({ email: defaultEmail, sent: false });
  const reasons = { unreachable: t('unreachable') };

  const askForCode: FormAction = async (_state, data) => {
    const address = data.get('email') as string;
    const answer = await post('/api/sign-in/code', { email: address, locale });
    if (answer.done) setStep({ email: address, sent: true });
    return answer;
  };

  const signIn: FormAction = async (_state, data) => {
    const answer = await post('/api/sign-in', { email, locale, code: data.get('code') as string });
    if (answer.done && next) location.assign(localePath(locale, next));
    else if (answer.done) void queries.resetQueries();
    return answer;
  };

  if (!sent) {
    return (
      <Form
        key="email"
        action={askForCode}
        reasons={{ ...reasons, invalid: t('notEmail') }}
        className="grid gap-4 noscript:hidden"
      >
        <EmailInput defaultValue={email} />
        <SubmitButton>{t('send')}</SubmitButton>
      </Form>
    );
  }
  return (
    <div className="grid gap-3">
      <Form action={signIn} reasons={{ ...reasons, invalid: t('notCode') }}>
        <CodeInput hint={t('sent', { email })} autoFocus />
        <SubmitButton>{t('continue')}</SubmitButton>
      </Form>
      <Form
        action={askForCode}
        hidden={{ email }}
        reasons={reasons}
        success={t('sentAgain')}
        className="flex flex-wrap justify-between gap-2"
      >
        <SubmitButton variant="quiet" size="sm">
          {t('sendAgain')}
        </SubmitButton>
        <Button variant="quiet" size="sm" onClick={() => setStep({ email, sent: false })}>
          {t('otherEmail')}
        </Button>
      </Form>
    </div>
  );
}
