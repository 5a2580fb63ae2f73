import { modulo } from '../values/approx.ts';
import { TAU } from '../values/wrap.ts';
import { kernel } from './choice.ts';
import { Block, heap } from './heap.ts';
import { STRIDE } from './kernel.ts';

export interface PoseBufferValue {
  readonly rest: readonly number[];
  readonly isAngle: boolean;
}

/** The floats, vectors and rotations that a mixer animates: their rest values, and room to blend them. */
export class PoseBuffer extends Block {
  declare readonly count: number;
  /** How many numbers `finish` delivers. */
  readonly #delivered: number;
  #result: Float64Array = new Float64Array();
  #resultEpoch = -1;

  /** `finish` delivers the first `copied` values, among which the floats come last. */
  constructor(values: readonly PoseBufferValue[], copied: number, weightCount: number) {
    super((values.length * 4 + 2) * STRIDE + weightCount);
    const floats = values.slice(0, copied).filter(({ rest }) => rest.length === 1).length;
    this.count = values.length;
    this.ints.set([values.length, copied - floats, floats]);
    this.#delivered = (copied - floats) * STRIDE + floats;
    for (const [i, { rest, isAngle }] of values.entries()) {
      if (rest.length > 1) this.floats.set(rest, (i + 1) * STRIDE);
      else this.doubles.set([rest[0], isAngle ? modulo(rest[0], TAU) : rest[0]], (i + 1) * 2);
    }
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

  /** Copies the blended values, four numbers for a vector and one for a float, to `out` at `offset`. */
  finish(out: Float64Array, offset: number): void {
    if (this.#resultEpoch !== this.epoch) {
      const start = (this.sums + (this.count + 1) * STRIDE) / 2;
      this.#result = heap.doubles.subarray(start, start + this.#delivered);
      this.#resultEpoch = this.epoch;
    }
    kernel().finish(this.at * 4);
    out.set(this.#result, offset);
  }
}
