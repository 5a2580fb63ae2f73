import { clamp, isZero } from '../values/approx.ts';
import { ease } from '../values/easing.ts';
import { LOOP_LINEAR, LOOP_NONE, type LoopMode } from '../values/wrap.ts';
import type { KeyTimes, Moment } from './key-times.ts';

const f32 = Math.fround;

/**
 * Finds the two keys that a moment lies between, and how far. The tracks of a clip that have the same key times share
 * one timeline, and so one search:
 *
 *     times    0      0.5      1       locate({ time: 0.75 })
 *              o-------o---|---o       from = 1, to = 2, fraction = 0.5
 */
export class Timeline {
  declare readonly keys: KeyTimes;
  /** How many keys lie within the clip. Those past its end do not play. */
  declare readonly count: number;
  /** How the last key leads on to the first. */
  declare readonly wrap: LoopMode;
  /** Each key's easing, where 0 holds the key. It is empty when all are 1. */
  declare readonly easing: readonly number[];
  /** A discrete track that plays backwards takes the key ahead of it. */
  declare readonly isDiscrete: boolean;
  readonly #holdsEveryKey: boolean;

  time = 0.5;
  from = 0;
  to = 0;
  fraction = 0.5;
  /** The easing that is being applied. */
  curve = 0.5;
  /** The outer two keys of a cubic, and the amounts of its pyramid of lerps. `prepareCubic` sets them. */
  before = 0;
  after = 0;
  readonly cubic: number[] = [0.5, 0.5, 0.5, 0.5, 0.5];
  /** Whether `cubic` is for the present place, so that the tracks of one timeline work it out once. */
  #isPrepared = false;

  constructor(keys: KeyTimes, wrap: LoopMode, easing: readonly number[], isDiscrete: boolean) {
    this.keys = keys;
    this.count = keys.before({ time: keys.length }) + 1;
    this.wrap = wrap;
    this.easing = easing;
    this.isDiscrete = isDiscrete;
    this.#holdsEveryKey = easing.length > 0 && easing.every((curve) => curve === 0);
    this.fraction = 0;
  }

  /** Whether the value is simply that of `from`. A cubic need not pass through a key that shares its time with another. */
  get holds(): boolean {
    return this.from === this.to && this.fraction === 0;
  }

  locate(at: Moment, backward: boolean): void {
    const last = this.count - 1;
    const { time } = at;
    this.time = time;
    this.#isPrepared = false;
    if (last < 1) return;
    const { keys, wrap } = this;
    if (backward && this.isDiscrete) {
      const key = keys.after(at);
      this.from = this.to = key <= last ? key : wrap === LOOP_LINEAR ? 0 : last;
      return;
    }

    const key = keys.before(at);
    if (this.#holdsEveryKey === true && key >= 0) this.from = this.to = Math.min(key, last);
    else if (key >= 0 && key < last && this.easing.length === 0) this.#placeBetween(key);
    else this.#interpolateFrom(key);
  }

  /** The short path, for a moment between two keys that have no easing. */
  #placeBetween(key: number): void {
    const { times } = this.keys;
    const span = times[key + 1] - times[key];
    this.from = key;
    this.to = key + 1;
    this.fraction = isZero(span) ? 0 : f32(f32(this.time - times[key]) / f32(span));
  }

  #interpolateFrom(key: number): void {
    const { wrap, time } = this;
    const { times, length } = this.keys;
    const last = this.count - 1;
    let from = key;
    let to = key + 1;
    let elapsed = 0;
    let span = 0;
    if (key >= 0 && key < last) {
      span = times[to] - times[from];
      elapsed = time - times[from];
    } else if (wrap !== LOOP_LINEAR) {
      from = to = key < 0 ? 0 : last;
      if (wrap !== LOOP_NONE) {
        span = key < 0 ? Math.max(times[0], 0) + times[0] : 2 * (length - times[last]);
        elapsed = key < 0 ? Math.max(times[0], 0) + time : time - times[last];
      }
    } else {
      from = last;
      to = 0;
      const tail = key < 0 ? Math.max(f32(length - times[last]), 0) : length - times[last];
      span = tail + times[0];
      elapsed = key < 0 ? tail + time : time - times[last];
    }
    const curve = this.easing.length > 0 ? this.easing[from] : 1;
    this.from = from;
    this.to = curve === 0 ? from : to;
    this.fraction = curve === 0 || isZero(span) ? 0 : f32(f32(elapsed) / f32(span));
    if (curve === 0 || curve === 1) return;
    this.curve = curve;
    ease(this);
  }

  /** Readies `cubic` for Barry and Goldman's spline through four unevenly spaced keys. Call it after `locate`. */
  prepareCubic(): void {
    if (this.#isPrepared === true) return;
    this.#isPrepared = true;
    const { from, count, cubic } = this;
    // Before the first key of a ping-pong, the segment starts at that key's mirror image.
    const isLeadIn = this.wrap > LOOP_LINEAR && this.to === 0;
    const start = isLeadIn ? -1 : from;
    this.before = this.#neighbour(start - 1);
    this.after = this.#neighbour(start + 2);
    const { before, to, after } = this;
    const { times, length } = this.keys;
    let tBefore = times[before] - times[from];
    let tTo = times[to] - times[from];
    let tAfter = times[after] - times[from];
    if (this.wrap === LOOP_LINEAR) {
      if (before > from) tBefore -= length;
      if (to < from) tTo += length;
      if (to < from || after <= from) tAfter += length;
    } else if (this.wrap !== LOOP_NONE) {
      if (before === from) tBefore = -2 * times[0];
      if (from === to) {
        tTo = 2 * ((isLeadIn ? 0 : length) - times[from]);
        tAfter = f32(tTo) - tAfter;
      } else if (to === count - 1) tAfter = 2 * (length - times[to]) + f32(tTo);
    }
    tBefore = f32(tBefore);
    tTo = f32(tTo);
    tAfter = f32(tAfter);
    const t = tTo * this.fraction;
    cubic[0] = tBefore === 0 ? 0 : (t - tBefore) / -tBefore;
    cubic[1] = tTo === 0 ? 0.5 : t / tTo;
    cubic[2] = tAfter === tTo ? 1 : (t - tTo) / (tAfter - tTo);
    cubic[3] = tTo === tBefore ? 0 : (t - tBefore) / (tTo - tBefore);
    cubic[4] = tAfter === 0 ? 1 : t / tAfter;
  }

  #neighbour(key: number): number {
    const { count, wrap } = this;
    if (wrap === LOOP_NONE) return clamp(key, 0, count - 1);
    if (wrap === LOOP_LINEAR) return (key + count) % count;
    return key < 0 ? -1 - key : key < count ? key : 2 * count - 1 - key;
  }

  /** Evaluates the prepared cubic on four numbers, and leaves the result in the first. */
  spline(four: Float64Array): void {
    const { cubic } = this;
    const left = four[0] + (four[1] - four[0]) * cubic[0];
    const middle = four[1] + (four[2] - four[1]) * cubic[1];
    const right = four[2] + (four[3] - four[2]) * cubic[2];
    const early = left + (middle - left) * cubic[3];
    four[0] = early + (middle + (right - middle) * cubic[4] - early) * cubic[1];
  }
}
