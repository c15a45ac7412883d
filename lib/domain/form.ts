import type { Refusal } from './result';

/** What a server action answers to its form. Empty until the first submission. */
export interface FormState<Value = unknown> {
  refusal?: Refusal;
  /** With a refusal: what was typed, by field name, so that none of it is lost. */
  typed?: Record<string, string[]>;
  done?: boolean;
  value?: Value;
}

export type FormAction<Value = unknown> = (state: FormState, data: FormData) => Promise<FormState<Value>>;

/** The hidden field by which a form tells its action the page's language. */
export const LOCALE_FIELD = '$locale';
