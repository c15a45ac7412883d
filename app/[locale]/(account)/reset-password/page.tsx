import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { CodeInput } from '@/components/account/code-input';
import { EmailInput } from '@/components/account/email-input';
import { Panel } from '@/components/account/panel';
import { NewPasswordInput } from '@/components/account/password-forms';
import { SessionButton } from '@/components/account/session-button';
import { Form } from '@/components/ui/form';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { SubmitButton } from '@/components/ui/submit-button';
import { emailField } from '@/lib/accounts/fields';
import type { SearchParams } from '@/lib/domain/paging';
import { pathWithNext, safeNext } from '@/lib/domain/session';
import { config } from '@/lib/platform/config';
import { requestResetAction, resetPasswordAction } from '../actions';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('signIn'))('resetTitle') };
}

export default async function ResetPage({ searchParams }: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const [t, query] = await Promise.all([getTranslations('signIn'), searchParams]);
  const next = safeNext(query.next);
  const email = emailField.safeParse(query.email).data;
  return (
    <Panel title={t('resetTitle')} text={email ? t('resetSent', { email }) : t('resetIntro')}>
      {!config().SMTP_URL && <Notice tone="warning">{t('noMail')}</Notice>}
      {email ? (
        <Form key="choose" action={resetPasswordAction} hidden={{ email, next }}>
          <CodeInput />
          <NewPasswordInput label={t('newPassword')} />
          <SessionButton>{t('reset')}</SessionButton>
          <Link href={pathWithNext('/reset-password', next)} className="link justify-self-center text-sm">
            {t('sendAgain')}
          </Link>
        </Form>
      ) : (
        <Form key="ask" action={requestResetAction} hidden={{ next }}>
          <EmailInput />
          <SubmitButton>{t('sendCode')}</SubmitButton>
        </Form>
      )}
    </Panel>
  );
}
