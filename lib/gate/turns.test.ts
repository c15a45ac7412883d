import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from './turns';

const bounds = { atOnce: 1, turnMs: 1000, waiting: 6, waitingPerLane: 4, waitMs: 2500 };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a client with many requests waiting does not keep another behind them', async () => {
  const turns = new Turns(bounds);
  const served = [];
  await Promise.all(
    ['a', 'a', 'a', 'a', 'b', 'c'].map(async (lane) => {
      const end = await turns.take(lane);
      served.push(lane);
      end();
    }),
  );
  expect(served.join('')).toBe('aabcaa');
});

test('a full lane or a full queue refuses at once', async () => {
  const turns = new Turns(bounds);
  for (const lane of 'aaaaa') void turns.take(lane);
  expect(await turns.take('a')).toBeNull();
  for (const lane of 'bc') void turns.take(lane);
  expect(turns.waiting).toBe(6);
  expect(await turns.take('d')).toBeNull();
});

test('a turn that is held passes on by itself, and whoever waits too long is refused', async () => {
  const turns = new Turns(bounds);
  const asked = Promise.all([...'abcd'].map((lane) => turns.take(lane)));
  await vi.advanceTimersByTimeAsync(2500);
  expect((await asked).map(Boolean)).toEqual([true, true, true, false]);
  expect(turns.waiting).toBe(0);
});
