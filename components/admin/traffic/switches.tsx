import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { SubmitButton } from '@/components/ui/submit-button';
import type { FormAction } from '@/lib/domain/form';

interface Props {
  shedPercent: number;
  readOnly: boolean;
  shed: FormAction<unknown>;
  setReadOnly: FormAction<unknown>;
}

function State({ on, label, children }: { on: boolean; label: string; children: string }): ReactNode {
  return (
    <div className="mb-4 grid justify-items-start gap-3">
      <Badge role="status" tone={on ? 'warning' : 'success'}>
        {label}
      </Badge>
      <p className="text-muted text-sm">{children}</p>
    </div>
  );
}

export function Switches({ shedPercent, readOnly, shed, setReadOnly }: Props): ReactNode {
  const t = useTranslations('traffic');
  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
      <Card title={t('shedTitle')}>
        <State on={shedPercent > 0} label={t('shedState', { percent: shedPercent })}>
          {t('shedText')}
        </State>
        <Form action={shed} className="flex flex-wrap items-end gap-3">
          <Input
            key={shedPercent}
            name="shedPercent"
            label={t('shedPercent')}
            type="number"
            min={0}
            max={100}
            defaultValue={shedPercent}
            required
            className="w-40"
          />
          <SubmitButton>{t('apply')}</SubmitButton>
        </Form>
      </Card>
      <Card title={t('readOnlyTitle')}>
        <State on={readOnly} label={t(readOnly ? 'readOnlyOn' : 'readOnlyOff')}>
          {t('readOnlyText')}
        </State>
        <Form action={setReadOnly} hidden={{ readOnly: String(!readOnly) }} className="grid justify-items-start gap-3">
          <SubmitButton>{t(readOnly ? 'switchOff' : 'switchOn')}</SubmitButton>
        </Form>
      </Card>
    </div>
  );
}
