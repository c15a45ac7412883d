'use client';
import { useTranslations } from 'next-intl';
import { useId, useRef, type ReactNode } from 'react';
import { useFormStatus } from 'react-dom';
import { Button, type ButtonProps } from '@/components/ui/button';

interface Props extends Omit<ButtonProps, 'onClick'> {
  /** Says what will happen. */
  question: string;
}

/** Submits the form around it, once its question is answered. A popover, so that it asks even before scripts load. */
export function ConfirmButton({ question, name, value, variant = 'danger', size = 'sm', ...rest }: Props): ReactNode {
  const t = useTranslations('admin');
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  const { pending } = useFormStatus();
  return (
    <>
      {/* Enter in a field presses a form's first submit button, which would skip the question. */}
      <button type="submit" disabled hidden />
      <Button
        popoverTarget={pending ? undefined : id}
        aria-disabled={pending}
        variant={variant}
        size={size}
        {...rest}
      />
      <div
        ref={popover}
        id={id}
        popover="auto"
        role="alertdialog"
        aria-labelledby={`${id}-question`}
        className="rounded-card bg-surface text-ink backdrop:bg-ink/40 m-auto w-[min(26rem,100%-2rem)] p-6 text-left text-base font-normal whitespace-normal shadow-xl"
      >
        <p id={`${id}-question`}>{question}</p>
        <div className="mt-6 flex justify-end gap-2">
          <Button variant="secondary" popoverTarget={id} popoverTargetAction="hide" autoFocus>
            {t('goBack')}
          </Button>
          <Button
            type="submit"
            name={name}
            value={value}
            variant={variant === 'danger' ? 'danger' : 'primary'}
            onClick={() => popover.current?.hidePopover()}
          >
            {t('confirm')}
          </Button>
        </div>
      </div>
    </>
  );
}
