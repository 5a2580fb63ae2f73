import type { Numbers } from './quaternion.ts';

/** A value as a run of numbers, in a buffer that is used again and again. */
export class Lanes {
  values: Float64Array = new Float64Array(4);
  length = 0;

  /** Keeps the numbers that are there. */
  resize(length: number): void {
    if (length > this.values.length) {
      const values = new Float64Array(length * 2);
      values.set(this.values);
      this.values = values;
    }
    this.length = length;
  }

  copy(source: Numbers): void {
    this.resize(source.length);
    for (let i = 0; i < source.length; i++) this.values[i] = source[i];
  }

  toArray(): number[] {
    return Array.from(this.values.subarray(0, this.length));
  }
}
