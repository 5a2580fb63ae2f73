import { kernel } from './choice.ts';
import { Block, heap } from './heap.ts';
import { STRIDE } from './kernel.ts';

/** The vectors and rotations that a mixer animates: their rest values, and room to blend them. */
export class Rig extends Block {
  readonly count: number;
  readonly #copied: number;
  #result: Float64Array = new Float64Array();
  #resultEpoch = -1;

  /** The first `copied` values are those that `finish` delivers. */
  constructor(rests: readonly (readonly number[])[], copied: number, weightCount: number) {
    super((rests.length * 4 + 2) * STRIDE + weightCount);
    this.count = this.ints[0] = rests.length;
    this.#copied = copied;
    for (const [i, rest] of rests.entries()) this.floats.set(rest, (i + 1) * STRIDE);
  }

  /** The heap word at which the sums start. */
  get sums(): number {
    return this.at + (this.count + 1) * STRIDE;
  }

  get weights(): number {
    return this.at + (this.count * 4 + 2) * STRIDE;
  }

  begin(): void {
    kernel().begin(this.at * 4);
  }

  /** Copies the blended values, four numbers each, to `out` at `offset`. */
  finish(out: Float64Array, offset: number): void {
    if (this.#resultEpoch !== this.epoch) {
      const start = (this.sums + (this.count + 1) * STRIDE) / 2;
      this.#result = heap.doubles.subarray(start, start + this.#copied * STRIDE);
      this.#resultEpoch = this.epoch;
    }
    kernel().finish(this.at * 4);
    out.set(this.#result, offset);
  }
}
