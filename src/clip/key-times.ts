import { EPSILON, isAbove, isBelow, isNear, modulo, pingPong } from '../values/approx.ts';
import { LOOP_LINEAR, LOOP_NONE, type LoopMode } from '../values/wrap.ts';

/** A moment in a clip. Times travel in objects, because V8 allocates to pass a bare fraction to a function. */
export interface Moment {
  readonly time: number;
}

/** A moment that is used again and again. */
export class Instant implements Moment {
  time = 0.5;
}

export const LOOPED_NOT = 0;
export const LOOPED_AT_END = 1;
export const LOOPED_AT_START = 2;

/** A step through a clip that arrived at `time`, within the section from `start` to `end`. */
export interface Sweep extends Moment {
  readonly delta: number;
  readonly start: number;
  readonly end: number;
  /** Which edge the step turned at, if any. */
  readonly looped: number;
}

/** What `KeyTimes.cross` found, in the order in which the keys fire. Valid until the next call. */
export const crossed = { keys: [0], count: 0 };

/** A class, since V8 gives all literals with the same keys one shape, and a game's `{ from, to }` may hold strings. */
class Range {
  from = 0.5;
  to = 0.5;
}

const range = /* @__PURE__ */ new Range();

/** The times of a track's keys, and the searches over them. A key within Godot's tolerance of a time is at that time. */
export class KeyTimes {
  declare readonly times: Float64Array;
  readonly length: number = 0.5;
  declare readonly loopMode: LoopMode;
  readonly #keysPerSecond: number = 0.5;

  /** `times` ascend. */
  constructor(times: ArrayLike<number>, length: number, loopMode: LoopMode) {
    this.times = new Float64Array(times);
    this.length = length;
    this.loopMode = loopMode;
    this.#keysPerSecond = (times.length - 1) / (times[times.length - 1] - times[0] || 1);
  }

  /** The last key at or before the moment, or -1. */
  before({ time }: Moment): number {
    const { times } = this;
    const last = times.length - 1;
    if (last < 0) return -1;
    // Keys are most often evenly spaced, and then the first guess is right.
    const guess = (time - times[0]) * this.#keysPerSecond;
    let key = guess >= last ? last : guess > 0 ? guess | 0 : 0;
    if (times[key] > time || (key < last && times[key + 1] <= time)) {
      key = -1;
      for (let high = last; key < high; ) {
        const middle = (key + high + 1) >> 1;
        if (times[middle] > time) high = middle - 1;
        else key = middle;
      }
    }
    const isNearNext = key < last && times[key + 1] - time < Math.max(Math.abs(time), 1) * EPSILON;
    return isNearNext ? key + 1 : key;
  }

  /** The first key at or after the moment, or the number of keys. */
  after(at: Moment): number {
    const key = this.before(at);
    return key >= 0 && isNear(at.time, this.times[key]) ? key : key + 1;
  }

  /** Fills `crossed` with the keys that a step passed. A step of several cycles fires each key at most twice. */
  cross(sweep: Sweep): void {
    const { time, delta, start, end, looped } = sweep;
    crossed.count = 0;
    range.from = time - delta;
    range.to = time;
    // The short path is for a step forwards that stays clear of the edges.
    const isInside = range.from > Math.max(start, 0) && isBelow(time, Math.min(end, this.length));
    if (isInside && delta > 0 && looped === LOOPED_NOT) this.#collect(false);
    else if (delta !== 0) this.#crossAnyhow(sweep);
  }

  #crossAnyhow({ time, delta, start: sectionStart, end: sectionEnd, looped }: Sweep): void {
    const { length, loopMode } = this;
    const start = Math.max(sectionStart, 0);
    const end = Math.min(sectionEnd, length);
    const backward = time - delta > time;
    let from = backward ? time : time - delta;
    let to = backward ? time - delta : time;
    if (loopMode === LOOP_NONE) {
      from = Math.min(Math.max(from, 0), end);
      to = Math.min(Math.max(to, 0), end);
    } else {
      if (from > end || from < start) from = loopMode === LOOP_LINEAR ? modulo(from, end) : pingPong(from, length);
      if (to > end || to < start) to = loopMode === LOOP_LINEAR ? modulo(to, end) : pingPong(to, length);
    }

    if (loopMode === LOOP_LINEAR && from > to) {
      // Over the seam: up to the one edge, then on from the other.
      for (let leg = 0; leg < 2; leg++) {
        const isTail = backward === (leg === 1);
        range.from = isTail ? from : start - EPSILON;
        range.to = isTail ? end + EPSILON : to;
        this.#collect(backward);
      }
      return;
    }
    if (loopMode === LOOP_LINEAR) {
      if (looped && (backward ? isNear(to, end) : isNear(from, start))) {
        const edge = this.times.indexOf(backward ? end : start);
        if (edge >= 0) crossed.keys[crossed.count++] = edge;
      }
    } else if (loopMode !== LOOP_NONE && looped) {
      // A bounce: out to the edge, and back from it.
      const atStart = looped === LOOPED_AT_START;
      for (let leg = 0; leg < 2; leg++) {
        const inside = leg ? to : from;
        range.from = atStart ? start : inside;
        range.to = atStart ? inside : end;
        this.#collect(atStart === (leg === 0));
      }
      return;
    } else if (loopMode !== LOOP_NONE) {
      // A key on the edge is left to the step that bounces there.
      if (!backward && isNear(to, end)) to -= EPSILON;
      else if (backward && isNear(from, start)) from += EPSILON;
    }
    range.from = from;
    range.to = to;
    this.#collect(backward);
  }

  /** A key counts at the end of `range` that the step arrives at, and not at the end that it leaves. */
  #collect(backward: boolean): void {
    const { times } = this;
    const { from, to } = range;
    for (let i = 0; i < times.length; i++) {
      const key = backward ? times.length - 1 - i : i;
      const time = times[key];
      const isInside = backward ? !isBelow(time, from) && isBelow(time, to) : isAbove(time, from) && !isAbove(time, to);
      if (isInside) crossed.keys[crossed.count++] = key;
    }
  }
}
