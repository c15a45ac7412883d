import type { ComponentProps, ReactNode } from 'react';
import { SubmitButton } from '@/components/ui/submit-button';
import { AddressFields } from './address-fields';
import { Disclosure } from './disclosure';

interface Props extends ComponentProps<typeof AddressFields> {
  summary: string;
  /** The words on its button. */
  save: string;
}

/** An address to type and save, folded away until it is wanted. For inside a `Form`. */
export function FoldedAddress({ summary, save, ...fields }: Props): ReactNode {
  return (
    <Disclosure summary={summary}>
      <AddressFields {...fields} />
      <SubmitButton variant="secondary" className="justify-self-start">
        {save}
      </SubmitButton>
    </Disclosure>
  );
}
