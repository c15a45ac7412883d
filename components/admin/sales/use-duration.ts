import { useFormatter } from 'next-intl';
import { HOUR, MINUTE, SECOND } from '@/lib/domain/time';

function unitFor(ms: number): [unit: string, size: number] {
  if (ms < SECOND) return ['millisecond', 1];
  if (ms < 2 * MINUTE) return ['second', SECOND];
  return ms < 2 * HOUR ? ['minute', MINUTE] : ['hour', HOUR];
}

/** Writes a length of time in the one unit that suits it. */
export function useDuration(): (ms: number) => string {
  const format = useFormatter();
  return (ms) => {
    const [unit, size] = unitFor(ms);
    return format.number(ms / size, { style: 'unit', unit, maximumFractionDigits: 1 });
  };
}
