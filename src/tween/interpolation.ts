/** The values between a tweener's start and its end, for each type of value. */
import { fail } from '../base/errors.ts';
import { interpolate, laneAt } from '../values/arithmetic.ts';
import { Lanes } from '../values/lanes.ts';
import { type Amount, multiply } from '../values/quaternion.ts';
import { multiplyTransforms } from '../values/transform.ts';
import type { Value } from '../values/value.ts';
import { fromLanes, inferTypeName, roundLanes, toLanes, type ValueType, valueType } from '../values/value-type.ts';
import type { TweenTarget } from './target.ts';

/** The two ends of numbers that each move by themselves, and are not rounded. */
export interface LinearChange {
  readonly start: readonly number[];
  readonly end: readonly number[];
}

export interface Interpolation {
  /** For the values that are that simple. */
  readonly line?: LinearChange | undefined;
  startAt(value: Value): void;
  startAtPresent(target: TweenTarget): void;
  /** Takes the final value that was given as a change from the start. */
  endRelatively(): void;
  write(target: TweenTarget, amount: Amount): void;
  writeEnd(target: TweenTarget): void;
}

const result = /* @__PURE__ */ new Lanes();

function mismatch(subject: string, expected: Value, given: Value): never {
  return fail(`${subject} takes a value like ${inferTypeName(expected)}, not like ${inferTypeName(given)}.`);
}

/** For all that can be laid out as numbers. */
class NumericInterpolation implements Interpolation {
  readonly #type: ValueType;
  /** Whether each number moves by itself, and there are always as many. */
  readonly #isLinear: boolean;
  readonly #subject: string;
  readonly #example: Value;
  readonly #given: readonly number[];
  start: number[];
  end: number[];

  constructor(type: ValueType, subject: string, start: Value, end: Value) {
    this.#type = type;
    this.#isLinear = type.form === 'number' || type.form === 'vector';
    this.#subject = subject;
    this.#example = start ?? end;
    this.#given = this.#numbersOf(end);
    this.start = this.#numbersOf(start);
    this.end = [...this.#given];
  }

  get line(): LinearChange | undefined {
    return this.#isLinear && this.#type.rounds === 'no' ? this : undefined;
  }

  startAt(value: Value): void {
    this.start = this.#numbersOf(value);
  }

  startAtPresent(target: TweenTarget): void {
    if (!(this.#isLinear && target.getNumbers?.(this.start))) this.startAt(target.get());
  }

  endRelatively(): void {
    const type = this.#type;
    const start = this.start;
    const change = this.#given;
    if (type.form === 'text' || type.rounds === 'bool') return;
    if (type.form === 'transform') this.end = multiplyTransforms(start, change);
    else if (type.form === 'quaternion') multiply(this.end, start, change);
    else {
      this.end.length = Math.max(start.length, change.length);
      for (let i = 0; i < this.end.length; i++) {
        this.end[i] = laneAt(type, start, start.length, i) + laneAt(type, change, change.length, i);
      }
    }
  }

  write(target: TweenTarget, amount: Amount): void {
    const start = this.start;
    const end = this.end;
    amount.fraction = Math.fround(amount.fraction);
    if (this.#isLinear) {
      result.resize(end.length);
      for (let i = 0; i < end.length; i++) result.values[i] = start[i] + (end[i] - start[i]) * amount.fraction;
    } else {
      interpolate(this.#type, result, start, end, amount);
    }
    this.#deliver(target);
  }

  writeEnd(target: TweenTarget): void {
    result.copy(this.end);
    this.#deliver(target);
  }

  #deliver(target: TweenTarget): void {
    const type = this.#type;
    if (type.rounds !== 'no') roundLanes(type, result);
    if (!(this.#isLinear && target.setNumbers?.(result))) target.set(fromLanes(type, result));
  }

  /** A script's variable that the file leaves out has no value yet, and counts as zero. A fraction of an integer is dropped. */
  #numbersOf(value: Value): number[] {
    const type = this.#type;
    const numbers = value === null ? (type.form === 'text' ? [] : type.zero) : toLanes(type, value);
    if (!numbers) mismatch(this.#subject, this.#example, value);
    return type.rounds === 'int' ? numbers.map(Math.trunc) : [...numbers];
  }
}

/** For what has nothing in between, such as a texture. It keeps its start until the very end. */
class SteppedInterpolation implements Interpolation {
  #start: Value;
  readonly #end: Value;

  constructor(start: Value, end: Value) {
    this.#start = start;
    this.#end = end;
  }

  startAt(value: Value): void {
    this.#start = value;
  }

  startAtPresent(target: TweenTarget): void {
    this.#start = target.get();
  }

  endRelatively(): void {}

  write(target: TweenTarget, amount: Amount): void {
    target.set(amount.fraction < 1 ? this.#start : this.#end);
  }

  writeEnd(target: TweenTarget): void {
    target.set(this.#end);
  }
}

/** `subject` names the target in errors. `typeName` is Godot's, where the values alone would suggest another. */
export function interpolationBetween(start: Value, end: Value, subject: string, typeName?: string): Interpolation {
  const isBlank = start === null || (Array.isArray(start) && start.length === 0);
  const example = isBlank ? end : start;
  const type = valueType(typeName ?? inferTypeName(example), example);
  return type ? new NumericInterpolation(type, subject, start, end) : new SteppedInterpolation(start, end);
}
