import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import type { FormAction } from '@/lib/domain/form';
import { ConfirmButton } from '../confirm-button';
import { Section } from '../section';
import { Table } from '../table';

interface Props {
  admins: { id: string; email: string; name: string }[];
  ownId: string | null;
  add: FormAction<string>;
  demote: FormAction<null>;
}

export function Admins({ admins, ownId, add, demote }: Props): ReactNode {
  const t = useTranslations('team');
  const admin = useTranslations('admin');
  const reasons = {
    no_account: t('noAccount'),
    account_blocked: t('accountBlocked'),
    account_unverified: t('accountUnverified'),
    last_admin: t('lastAdmin'),
  };
  return (
    <Section title={t('admins')} text={t('adminsText')}>
      <Table
        label={t('admins')}
        rows={admins}
        rowKey={({ id }) => id}
        columns={[
          {
            header: t('email'),
            cell: ({ id, email }) => (
              <span className="font-medium wrap-anywhere">
                {email} {id === ownId && <Badge>{t('you')}</Badge>}
              </span>
            ),
          },
          { header: t('name'), secondary: true, cell: ({ name }) => name },
          {
            header: <span className="sr-only">{admin('actions')}</span>,
            numeric: true,
            cell: ({ id, email }) =>
              admins.length === 1 ? (
                <span className="text-muted">{t('onlyAdmin')}</span>
              ) : (
                <Form action={demote} hidden={{ id }} reasons={reasons} className="">
                  <ConfirmButton question={t('demoteQuestion', { email })}>{t('demote')}</ConfirmButton>
                </Form>
              ),
          },
        ]}
      />
      <Form action={add} reasons={reasons} className="flex flex-wrap items-start gap-2">
        <Input
          name="email"
          type="email"
          label={t('addLabel')}
          autoComplete="off"
          required
          className="max-w-md flex-1"
        />
        <SubmitButton variant="secondary" size="sm" className="mt-6.5 max-sm:min-h-11">
          {t('add')}
        </SubmitButton>
      </Form>
    </Section>
  );
}
