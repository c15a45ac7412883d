/** Hidden from screen readers, which get the figures from a legend or a table. */
export const CHART = {
  responsive: true,
  width: '100%',
  height: '100%',
  accessibilityLayer: false,
  margin: { top: 8, right: 16 },
} as const;

export const GRID = { vertical: false, stroke: 'var(--color-line)' };

export const AXIS = { tickLine: false, axisLine: false, tick: { fontSize: 12, fill: 'var(--color-muted)' } };
