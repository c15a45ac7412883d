'use client';
import { useLocale } from 'next-intl';
import {
  createContext,
  use,
  useActionState,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ComponentProps,
  type ReactNode,
} from 'react';
import { LOCALE_FIELD, type FormAction, type FormState } from '@/lib/domain/form';
import { Notice } from './notice';
import { useRefusalText } from './use-refusal-text';

type Outcome<Value> = FormState<Value> & { /** The refusal in words. */ error?: string };

const FormContext = createContext<Outcome<unknown>>({});

/** The last answer to the form around the caller. */
export function useForm<Value = unknown>(): Outcome<Value> {
  return use(FormContext) as Outcome<Value>;
}

interface Props<Value> extends Omit<ComponentProps<'form'>, 'action' | 'hidden'> {
  action: FormAction<Value>;
  /** Fields that are sent without being shown. */
  hidden?: Record<string, string | number>;
  /** Shown once the action has succeeded. */
  success?: ReactNode;
  /** This form's own words for refusals, by reason or code. */
  reasons?: Record<string, string>;
}

/** A form over a `formAction`, with or without JavaScript. The fields inside keep what was typed and show refusals. */
export function Form<Value>({
  action,
  hidden,
  success,
  reasons,
  className,
  children,
  ...rest
}: Props<Value>): ReactNode {
  const [state, submit] = useActionState<FormState<Value>, FormData>(action, {});
  const refusalText = useRefusalText(reasons);
  const error = state.refusal && refusalText(state.refusal);
  const outcome = useMemo(() => ({ ...state, error }), [state, error]);
  const form = useRef<HTMLFormElement>(null);
  // The answer whose refusal a field is showing, so that the form need not say it twice.
  const [shownByField, setShownByField] = useState<FormState<Value>>();

  useEffect(() => {
    const marked = form.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (!marked?.offsetParent) return;
    marked.focus();
    setShownByField(state);
  }, [state]);

  return (
    <form ref={form} action={submit} className={className ?? 'grid gap-4'} {...rest}>
      {Object.entries({ ...hidden, [LOCALE_FIELD]: useLocale() }).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <FormContext value={outcome}>{children}</FormContext>
      {error && shownByField !== state && (
        <Notice tone="danger" className="col-span-full basis-full">
          {error}
        </Notice>
      )}
      {state.done && success && (
        <Notice tone="success" className="col-span-full basis-full">
          {success}
        </Notice>
      )}
    </form>
  );
}
