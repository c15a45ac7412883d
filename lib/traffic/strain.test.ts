import { expect, test } from 'vitest';
import { range } from '@/lib/domain/collections';
import { Strain } from './strain';

function sharesAfter(delays, strain = new Strain()) {
  return delays.map((delay) => {
    strain.tick(delay);
    return strain.shedPercent;
  });
}

const repeat = (count, delay) => range(count).map(() => delay);

test('a busy machine sheds nothing, even with long pauses', () => {
  const delays = [...repeat(20, 150), 5000, 900, 900, ...repeat(20, 150), ...range(40).map((n) => (n % 3 ? 50 : 800))];
  expect(Math.max(...sharesAfter(delays))).toBe(0);
});

test('a delay that lasts sheds more and more, never everything, and the shedding ends with it', () => {
  const strain = new Strain();
  expect(sharesAfter(repeat(20, 400), strain).slice(6)).toEqual([
    0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 90, 90, 90, 90,
  ]);
  expect(sharesAfter(repeat(9, 0), strain).at(-1)).toBe(0);
});

test('however much is shed, enough claims for a worker get through in every tick', () => {
  const strain = new Strain();
  sharesAfter(repeat(30, 400), strain);
  const shed = range(3000).map(() => strain.sheds());
  expect(shed.slice(0, 1000)).not.toContain(true);
  expect(shed.filter(Boolean).length).toBeGreaterThan(1600);
});
