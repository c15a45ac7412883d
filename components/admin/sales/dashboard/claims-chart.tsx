import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { claimOutcomes, type Dashboard } from '@/lib/domain/sale-console';
import { outcomeColours } from './chart-legend';

const AXIS = { tickLine: false, axisLine: false, tick: { fontSize: 12, fill: 'var(--color-muted)' } };

export function ClaimsChart({ claims }: Pick<Dashboard, 'claims'>): ReactNode {
  const t = useTranslations('console');
  const format = useFormatter();
  const data = claims.map((second, index) => ({ ...second, ago: claims.length - 1 - index }));
  const ago = (seconds: unknown): string => t('dashboard.ago', { seconds: Number(seconds) });
  return (
    <AreaChart
      responsive
      width="100%"
      height="100%"
      data={data}
      accessibilityLayer={false}
      margin={{ top: 8, right: 16 }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis {...AXIS} dataKey="ago" ticks={[90, 60, 30, 0]} tickFormatter={ago} />
      <YAxis
        {...AXIS}
        width={44}
        allowDecimals={false}
        tickFormatter={(count: number) => format.number(count, { notation: 'compact' })}
      />
      <Tooltip
        isAnimationActive={false}
        labelFormatter={ago}
        contentStyle={{ fontSize: 12 }}
        itemStyle={{ padding: 0, color: 'inherit' }}
      />
      {claimOutcomes.map((outcome) => (
        <Area
          key={outcome}
          dataKey={outcome}
          name={t(`outcomes.${outcome}`)}
          stackId="claims"
          type="step"
          stroke="none"
          fill={outcomeColours[outcome]}
          fillOpacity={1}
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
    </AreaChart>
  );
}
