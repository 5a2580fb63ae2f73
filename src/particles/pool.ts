import { DRAW_UNIT, draw } from './chance.ts';
import { isUsed, type ParticleParameter } from './description.ts';
import { TABLE_STEPS, type Table } from './tables.ts';

export const POOL_COLUMNS = 11;

/** An emitter's particles, as one array for each thing that they remember. A place keeps its index from birth to birth. */
export class Pool {
  readonly size: number;
  /** All the columns, one after another. */
  readonly numbers: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
  readonly velocityZ: Float64Array;
  /** The way that it last went, at any length but 0, and how fast it went in the last step. */
  readonly headingX: Float64Array;
  readonly headingY: Float64Array;
  readonly speed: Float64Array;
  readonly age: Float64Array;
  /** Its life as a share of the emitter's lifetime. It is 0 in an empty place. */
  readonly span: Float64Array;
  readonly seed: Float64Array;

  constructor(size: number) {
    const numbers = new Float64Array(size * POOL_COLUMNS);
    let taken = 0;
    const column = (): Float64Array => numbers.subarray(size * taken, size * ++taken);
    this.size = size;
    this.numbers = numbers;
    this.x = column();
    this.y = column();
    this.velocityX = column();
    this.velocityY = column();
    this.velocityZ = column();
    this.headingX = column();
    this.headingY = column();
    this.speed = column();
    this.age = column();
    this.span = column();
    this.seed = column();
  }

  /** How far each particle is through its life, from 0 to 1. */
  measureProgress(out: Float64Array, timing: { readonly lifetime: number }): void {
    const { age, span, size } = this;
    const { lifetime } = timing;
    for (let i = 0; i < size; i++) {
      const life = span[i] * lifetime;
      out[i] = age[i] < life ? age[i] / life : 1;
    }
  }

  /**
   * The parameter's value for each particle. Each loop ends a function of its own: V8 may compile a long loop before what
   * follows it has ever run, and then falls out of that code at every call.
   */
  evaluate(out: Float64Array, parameter: ParticleParameter, progress: Float64Array): void {
    if (!isUsed(parameter)) {
      out.fill(0, 0, this.size);
      return;
    }
    if (parameter.min === parameter.max) this.#fill(out, parameter);
    else this.#draw(out, parameter);
    if (parameter.curve) this.multiply(out, parameter.curve, progress);
  }

  /** Multiplies each particle's value by the table's at its offset. */
  multiply(values: Float64Array, table: Table, offsets: Float64Array): void {
    const steps = TABLE_STEPS;
    for (let i = 0, { size } = this; i < size; i++) {
      const at = offsets[i] * steps;
      const below = at | 0;
      values[i] *= table[below] + (table[below + 1] - table[below]) * (at - below);
    }
  }

  #fill(out: Float64Array, { min }: ParticleParameter): void {
    for (let i = 0, { size } = this; i < size; i++) out[i] = min;
  }

  #draw(out: Float64Array, { min, max, purpose }: ParticleParameter): void {
    const { seed, size } = this;
    const unit = (max - min) * DRAW_UNIT;
    for (let i = 0; i < size; i++) out[i] = min + draw(seed[i] | 0, purpose) * unit;
  }
}

/** Columns for intermediate results. All emitters share them, so they hold nothing from one call to the next. */
export class Scratch<Name extends string> {
  readonly #names: readonly Name[];
  #columns = {} as Record<Name, Float64Array>;
  #size = -1;

  constructor(...names: Name[]) {
    this.#names = names;
  }

  /** Each is at least as long as the pool. */
  for({ size }: Pool): Readonly<Record<Name, Float64Array>> {
    if (size > this.#size) this.#grow(size);
    return this.#columns;
  }

  #grow(size: number): void {
    this.#size = size;
    this.#columns = Object.fromEntries(this.#names.map((name) => [name, new Float64Array(size)])) as never;
  }
}
