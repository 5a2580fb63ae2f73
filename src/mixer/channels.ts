/**
 * A channel is one animated value. In each step it starts at its rest value, every clip adds its weight times its own
 * difference from rest, and the sum is written to the scene. The sum is scratch, shared by all copies of the scene.
 */
import type { BezierSampler } from '../clip/bezier-sampler.ts';
import type { NumberSampler } from '../clip/sampler.ts';
import { BOXED, type Property } from '../nodes/layout.ts';
import { type Store, WRITTEN } from '../nodes/store.ts';
import { modulo, round } from '../values/approx.ts';
import { accumulate } from '../values/arithmetic.ts';
import { Lanes } from '../values/lanes.ts';
import type { Amount } from '../values/quaternion.ts';
import type { Value } from '../values/value.ts';
import { fromLanes, roundLanes, type ValueType } from '../values/value-type.ts';
import { TAU } from '../values/wrap.ts';
import type { KernelChannel } from './kernel-channel.ts';

/** Where a channel's value goes. */
export class PropertyWriter {
  declare readonly property: Property | undefined;
  /** Where in `Store.numbers` the value can be put as it is, or -1. */
  readonly offset: number = -1;
  declare readonly slotId: number;

  constructor(property: Property | undefined, size: number, isFlag = false) {
    this.property = property;
    this.slotId = property?.slot.id ?? 0;
    if (!property) return;
    const { slot, component } = property;
    if ((component ?? slot).size === size && slot.isFlag === isFlag && !component?.isHsv) {
      this.offset = slot.offset + (component?.lane ?? 0);
    }
  }

  writeValue(store: Store, value: Value): void {
    if (this.property) store.write(this.property, value);
  }

  writeLanes(store: Store, type: ValueType, lanes: Lanes): void {
    if (this.offset < 0) {
      this.writeValue(store, fromLanes(type, lanes));
      return;
    }
    for (let i = 0; i < lanes.length; i++) store.numbers[this.offset + i] = lanes.values[i];
    store.flags[this.slotId] = WRITTEN;
  }
}

/** An integer or a flag. */
export class IntegerChannel {
  declare readonly writer: PropertyWriter;
  sum = 0.5;
  readonly #rest: number = 0.5;
  readonly #isFlag: boolean;

  constructor(property: Property | undefined, type: ValueType, rest: readonly number[]) {
    this.#isFlag = type.rounds === 'bool';
    this.writer = new PropertyWriter(property, 1, this.#isFlag);
    this.#rest = rest[0];
  }

  reset(): void {
    this.sum = this.#rest;
  }

  add(sampler: NumberSampler | BezierSampler, weight: Amount): void {
    this.sum += (sampler.value - this.#rest) * weight.fraction;
  }

  value(): number | boolean {
    return this.#isFlag ? Math.fround(this.sum) >= 0.5 : round(this.sum);
  }

  write(store: Store): void {
    const { writer } = this;
    const value = this.value();
    if (writer.offset < 0) {
      writer.writeValue(store, value);
      return;
    }
    store.numbers[writer.offset] = +value;
    store.flags[writer.slotId] = WRITTEN;
  }
}

/** Any type that blends. Where the kernel is linked, that leaves integer vectors, transforms, lists and text. */
export class LanesChannel {
  declare readonly writer: PropertyWriter;
  declare readonly type: ValueType;
  declare readonly rest: readonly number[];
  readonly #sum = new Lanes();
  /** How many numbers a list or text should have in the end, and how much weight says so. */
  #size = 0.5;
  #weight = 0.5;
  readonly #isAngle: boolean;

  constructor(property: Property | undefined, type: ValueType, rest: readonly number[], isAngle: boolean) {
    this.#isAngle = isAngle && type.form === 'number';
    this.writer = new PropertyWriter(property, type.form === 'list' || type.form === 'text' ? -1 : rest.length);
    this.type = type;
    this.rest = rest;
  }

  reset(): void {
    this.#sum.copy(this.rest);
    this.#size = this.type.form === 'text' ? this.rest.length : 0;
    this.#weight = 0;
  }

  add(value: Lanes, weight: Amount): void {
    if (this.#isAngle) this.#turn(value, weight);
    else accumulate(this.type, this.#sum, value, this.rest, weight);
    this.#weight = Math.fround(this.#weight + weight.fraction);
    if (this.type.form === 'text') this.#size += (value.length - this.rest.length) * weight.fraction;
    else this.#size = Math.max(this.#size, value.length);
  }

  read(out: Float64Array): void {
    for (let i = 0; i < this.rest.length; i++) out[i] = this.#sum.values[i];
  }

  /** `total` is the clips' weight before normalising, where that differs from what `add` was given. */
  value(total?: Amount): Value {
    this.#finish(total);
    return fromLanes(this.type, this.#sum);
  }

  write(store: Store, total?: Amount): void {
    const { type, writer } = this;
    this.#finish(total);
    if (type.form === 'text' && this.#spells(store.boxed[writer.slotId])) store.flags[writer.slotId] = WRITTEN | BOXED;
    else writer.writeLanes(store, type, this.#sum);
  }

  /** Each clip pulls the short way round from rest, so the blend never crosses the opposite side. */
  #turn(value: Lanes, weight: Amount): void {
    const { values } = this.#sum;
    const turn = modulo(value.values[0], TAU) - modulo(this.rest[0], TAU);
    const shortest = Math.abs(turn) > Math.PI ? turn - Math.sign(turn) * TAU : turn;
    values[0] = modulo(values[0] + shortest * weight.fraction, TAU);
  }

  #finish(total: Amount | undefined): void {
    const sum = this.#sum;
    const { type, rest } = this;
    const size = round(Math.abs(Math.fround(this.#size)));
    const weight = this.#weight && Math.abs(total ? total.fraction : this.#weight);
    if (size < sum.length && weight >= 1) sum.length = size;
    else if (size < sum.length && type.form === 'text') sum.length = round(rest.length + (size - rest.length) * weight);
    roundLanes(type, sum);
  }

  /** Spares building a string where it has not changed. */
  #spells(text: Value | undefined): boolean {
    const { values, length } = this.#sum;
    if (!this.writer.property || typeof text !== 'string' || text.length !== length) return false;
    for (let i = 0; i < length; i++) if (text.charCodeAt(i) !== values[i]) return false;
    return true;
  }
}

/** A value that cannot blend, such as a texture. The last clip with any weight decides. */
export class SteppedChannel {
  declare readonly writer: PropertyWriter;
  chosen: Value = null;
  readonly #rest: Value;

  constructor(property: Property | undefined, rest: Value) {
    this.writer = new PropertyWriter(property, -1);
    this.#rest = rest;
  }

  reset(): void {
    this.chosen = this.#rest;
  }

  value(): Value {
    return this.chosen;
  }

  write(store: Store): void {
    this.writer.writeValue(store, this.chosen);
  }
}

export type Channel = IntegerChannel | KernelChannel | LanesChannel | SteppedChannel;
