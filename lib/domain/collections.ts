export function groupBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function sumOf<Value>(values: Iterable<Value>, amountOf: (value: Value) => number): number {
  let sum = 0;
  for (const value of values) sum += amountOf(value);
  return sum;
}

/** 0, 1, … up to but without `length`. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** Always at least one chunk, which is empty if `values` is. */
export function chunks<Value>(values: readonly Value[], size: number): Value[][] {
  return range(Math.ceil(values.length / size) || 1).map((index) => values.slice(index * size, (index + 1) * size));
}
