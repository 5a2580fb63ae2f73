import { LIMITS } from './limits.ts';

/** What a value of its own takes in memory, beside a number in a packed array. */
export const BOXED_VALUE = 8;

/** Counts the values that the files of one conversion are read into, since a short text can spell a costly value. */
export class ReadBudget {
  static readonly EXCEEDED = `the files of this conversion hold over ${LIMITS.values} values.`;
  left: number = LIMITS.values;

  /** Returns false once the limit is passed. */
  spend(values: number): boolean {
    this.left -= values;
    return this.left >= 0;
  }
}
