'use client';
import { useLocale } from 'next-intl';
import type { ReactNode } from 'react';
import { toIso, type Instant } from '@/lib/domain/time';
import { useHydrated } from './use-hydrated';

const formats = {
  dateTime: { year: 'numeric', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' },
  weekday: { weekday: 'short', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' },
  date: { year: 'numeric', month: 'short', day: 'numeric' },
  time: { hour: 'numeric', minute: '2-digit' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

interface Props {
  at: Instant;
  format?: keyof typeof formats;
  /** Names the zone. */
  zone?: boolean;
  className?: string;
}

/** A time in the viewer's own zone. The server cannot know that, so its HTML says UTC. */
export function LocalTime({ at, format = 'dateTime', zone = false, className }: Props): ReactNode {
  const hydrated = useHydrated();
  const text = new Intl.DateTimeFormat(useLocale(), {
    ...formats[format],
    timeZone: hydrated ? undefined : 'UTC',
    timeZoneName: zone || (!hydrated && format !== 'date') ? 'short' : undefined,
  }).format(at);
  return (
    <time key={String(hydrated)} dateTime={toIso(at)} className={className} suppressHydrationWarning>
      {text}
    </time>
  );
}
