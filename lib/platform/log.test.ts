import { expect, test, vi } from 'vitest';
import { createLog } from './log';

test('a failure that repeats is written once in a while with its count, and others are not held back', () => {
  const lines = [];
  const log = createLog('info', { write: (line) => lines.push(JSON.parse(line)) });
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  for (let count = 0; count < 1000; count++) log.error({ err: new Error('away') }, 'a batch failed');
  log.error({ err: new Error('a bug') }, 'a batch failed');
  log.info('ready');
  clock.mockReturnValue(10_000);
  log.error({ err: new Error('away') }, 'a batch failed');
  clock.mockRestore();
  expect(lines.map(({ err, msg, repeats }) => [err?.message ?? msg, repeats])).toEqual([
    ['away', undefined],
    ['a bug', undefined],
    ['ready', undefined],
    ['away', 999],
  ]);
});
