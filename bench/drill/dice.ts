import { createHash } from 'node:crypto';

/** Choices that follow from a name, so that a round can be played again. The timing of real processes cannot be. */
export class Dice {
  private throws = 0;

  constructor(private readonly name: string) {}

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    const digest = createHash('sha256').update(`${this.name}:${this.throws++}`).digest();
    return least + (digest.readUInt32BE() % (most - least + 1));
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.between(0, values.length - 1)] as Value;
  }

  shuffle<Value>(values: readonly Value[]): Value[] {
    const left = [...values];
    return values.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
