'use client';
import { useLocale } from 'next-intl';
import { createContext, use, type ReactNode } from 'react';
import { toIso, type Instant } from '@/lib/domain/time';

const Zone = createContext('UTC');

export function ShopTimeZone({ zone, children }: { zone: string; children: ReactNode }): ReactNode {
  return <Zone value={zone}>{children}</Zone>;
}

/** A time in the shop's zone, which is the zone that admins type times in. */
export function ShopTime({ at, seconds = false }: { at: Instant; seconds?: boolean }): ReactNode {
  const timeZone = use(Zone);
  const format = new Intl.DateTimeFormat(useLocale(), {
    timeZone,
    dateStyle: 'medium',
    timeStyle: seconds ? 'medium' : 'short',
    hourCycle: 'h23',
  });
  // Node and the browser may punctuate it differently.
  return (
    <time dateTime={toIso(at)} title={timeZone} className="whitespace-nowrap tabular-nums" suppressHydrationWarning>
      {format.format(at)}
    </time>
  );
}
