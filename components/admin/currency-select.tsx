import { useLocale } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { Select } from '@/components/ui/field';

/** Render it on the server: a browser's list of currencies may differ from the one that the server accepts. */
export function CurrencySelect(props: ComponentProps<typeof Select>): ReactNode {
  const names = new Intl.DisplayNames(useLocale(), { type: 'currency' });
  return (
    <Select {...props}>
      {Intl.supportedValuesOf('currency').map((code) => (
        <option key={code} value={code}>
          {`${code} · ${names.of(code)}`}
        </option>
      ))}
    </Select>
  );
}
