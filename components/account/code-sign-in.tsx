'use client';
import { useQueryClient } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import { fieldsOf, typedIn, type FormAction, type FormState } from '@/lib/domain/form';
import { localePath } from '@/lib/domain/locale';
import type { Refusal } from '@/lib/domain/result';
import { CodeInput } from './code-input';
import { EmailInput } from './email-input';

async function post(url: string, data: FormData, locale: string): Promise<FormState> {
  const body = JSON.stringify({ ...Object.fromEntries(fieldsOf(data)), locale });
  const response = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  return response.ok ? { done: true } : { refusal: (await response.json()) as Refusal, typed: typedIn(data) };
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

  const askForCode: FormAction = async (_state, data) => {
    const answer = await post('/api/sign-in/code', data, locale);
    if (answer.done) setStep({ email: data.get('email') as string, sent: true });
    return answer;
  };

  const signIn: FormAction = async (_state, data) => {
    const answer = await post('/api/sign-in', data, locale);
    if (answer.done && next) location.assign(localePath(locale, next));
    else if (answer.done) void queries.resetQueries();
    return answer;
  };

  if (!sent) {
    return (
      <Form key="email" action={askForCode} reasons={{ invalid: t('notEmail') }} className="grid gap-4 noscript:hidden">
        <EmailInput defaultValue={email} />
        <SubmitButton>{t('send')}</SubmitButton>
      </Form>
    );
  }
  return (
    <div className="grid gap-3">
      <Form action={signIn} hidden={{ email }} reasons={{ invalid: t('notCode') }}>
        <CodeInput hint={t('sent', { email })} autoFocus />
        <SubmitButton>{t('continue')}</SubmitButton>
      </Form>
      <Form
        action={askForCode}
        hidden={{ email }}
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
