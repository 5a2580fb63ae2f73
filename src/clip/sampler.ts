/** Reads a track's value at the place that its timeline has located. */

import { modulo, round } from '../values/approx.ts';
import { interpolate, laneAt, lengthBetween } from '../values/arithmetic.ts';
import type { Lanes } from '../values/lanes.ts';
import {
  fromRotationVector,
  multiply,
  type Numbers,
  negate,
  opposes,
  slerp,
  toRotationVector,
} from '../values/quaternion.ts';
import { roundLanes, type ValueType } from '../values/value-type.ts';
import { angleBetween, TAU_32 } from '../values/wrap.ts';
import type { Timeline } from './timeline.ts';
import type { TrackData } from './track-data.ts';

const f32 = Math.fround;

export interface Sampler {
  readonly timeline: Timeline;
  sampleInto(out: Lanes): void;
}

/** A track's keys as numbers, with each one's type. A key that does not fit the track has the rest value and no type. */
export interface Keys {
  readonly lanes: readonly (readonly number[])[];
  readonly types: readonly (ValueType | undefined)[];
}

const four = /* @__PURE__ */ new Float64Array(4);

/** The type to round to, if all the keys in play share it: between an int and a float nothing is rounded. */
function commonType({ types }: Keys, timeline: Timeline, isCubic: boolean): ValueType | undefined {
  const type = types[timeline.from];
  const outerAgree = !isCubic || (type === types[timeline.before] && type === types[timeline.after]);
  return outerAgree && type === types[timeline.to] ? type : undefined;
}

/** Floats, integers and flags, in doubles: which way a frame number rounds at a half depends on that. */
export class NumberSampler implements Sampler {
  declare readonly timeline: Timeline;
  /** What `sample` found. */
  value = 0.5;
  declare readonly values: Float64Array;
  readonly #keys: Keys;
  /** For an angle, the short way from each key to the next. */
  readonly #turns: Float32Array | undefined;
  readonly #isCubic: boolean;
  readonly #rounds: boolean;

  constructor(timeline: Timeline, track: TrackData, keys: Keys) {
    this.timeline = timeline;
    this.#keys = keys;
    this.#isCubic = track.isCubic && !track.isDiscrete && timeline.count > 1;
    this.#rounds = keys.types.some((type) => type?.rounds !== 'no');
    const values = Float64Array.from(keys.lanes, (lanes) => lanes[0]);
    this.values = values;
    if (track.isAngle && keys.types.some((type) => type?.rounds === 'no')) {
      const next = (key: number): number => f32(values[(key + 1) % timeline.count]);
      this.#turns = Float32Array.from(values, (value, key) => angleBetween(0, f32(next(key) - f32(value)), TAU_32));
    }
  }

  /** Whether every value is a key's, plus a share of `changeAfter` that key, as an angle or as a plain number. */
  isStraight(asAngle: boolean): boolean {
    return !this.#isCubic && !this.#rounds && asAngle === !!this.#turns;
  }

  changeAfter(key: number): number {
    return this.#turns?.[key] ?? this.values[(key + 1) % this.timeline.count] - this.values[key];
  }

  sample(): void {
    const { from, to, fraction } = this.timeline;
    const start = this.values[from];
    if (this.#isCubic) this.#sampleCubic();
    else if (from === to) this.value = start;
    else if (this.#turns) this.value = f32(modulo(f32(f32(start) + f32(this.#turns[from] * fraction)), TAU_32));
    else this.value = start + (this.values[to] - start) * fraction;
    if (this.#rounds && (from !== to || this.#isCubic)) this.#round();
  }

  sampleInto(out: Lanes): void {
    this.sample();
    out.length = 1;
    out.values[0] = this.value;
  }

  #sampleCubic(): void {
    const { timeline } = this;
    const values = this.values;
    this.value = values[timeline.from];
    if (timeline.holds) return;
    timeline.prepareCubic();
    four[0] = values[timeline.before];
    four[1] = values[timeline.from];
    four[2] = values[timeline.to];
    four[3] = values[timeline.after];
    if (this.#turns) {
      four[0] = four[1] + angleBetween(f32(four[1]), f32(four[0]), TAU_32);
      four[2] = four[1] + angleBetween(f32(four[1]), f32(four[2]), TAU_32);
      four[3] = four[2] + angleBetween(f32(four[2]), f32(four[3]), TAU_32);
    }
    timeline.spline(four);
    this.value = this.#turns ? modulo(four[0], TAU_32) : four[0];
  }

  #round(): void {
    const rounds = commonType(this.#keys, this.timeline, this.#isCubic)?.rounds;
    if (rounds === 'int') this.value = round(this.value);
    else if (rounds === 'bool') this.value = Number(f32(this.value) >= 0.5);
  }
}

const corners = /* @__PURE__ */ Array.from({ length: 6 }, () => new Float64Array(4));
const near: Numbers[] = [];

/** Everything else that can be interpolated: vectors, rotations, transforms, lists and text. */
export class LanesSampler implements Sampler {
  declare readonly timeline: Timeline;
  declare readonly keys: Keys;
  declare readonly isCubic: boolean;
  readonly #type: ValueType;

  constructor(timeline: Timeline, track: TrackData, keys: Keys, type: ValueType) {
    this.timeline = timeline;
    this.keys = keys;
    this.isCubic = track.isCubic && !track.isDiscrete && timeline.count > 1 && type.form !== 'text';
    this.#type = type;
  }

  sampleInto(out: Lanes): void {
    const { timeline } = this;
    const { lanes } = this.keys;
    if (this.isCubic ? timeline.holds : timeline.fraction === 0) {
      out.copy(lanes[timeline.from]);
      return;
    }
    if (this.isCubic) this.#sampleCubic(out);
    else interpolate(this.#type, out, lanes[timeline.from], lanes[timeline.to], timeline);
    const type = commonType(this.keys, timeline, this.isCubic);
    if (type) roundLanes(type, out);
  }

  #sampleCubic(out: Lanes): void {
    const { timeline } = this;
    const { lanes } = this.keys;
    timeline.prepareCubic();
    near[0] = lanes[timeline.before];
    near[1] = lanes[timeline.from];
    near[2] = lanes[timeline.to];
    near[3] = lanes[timeline.after];
    out.resize(lengthBetween(near[1].length, near[2].length, timeline));
    if (this.#type.form === 'quaternion') {
      // A spline of rotation vectors is exact only near its origin, so one is laid around each end, and the two blended.
      this.#splineAround(near[1], corners[4]);
      this.#splineAround(near[2], corners[5]);
      slerp(out.values, corners[4], corners[5], timeline);
      return;
    }
    for (let lane = 0; lane < out.length; lane++) {
      for (let i = 0; i < 4; i++) four[i] = laneAt(this.#type, near[i], near[i].length, lane);
      timeline.spline(four);
      out.values[lane] = four[0];
    }
  }

  #splineAround(origin: Numbers, out: Float64Array): void {
    for (let i = 0; i < 4; i++) {
      multiply(corners[i], origin, near[i], -1);
      // Each key is taken on the side of its inner neighbour, even where that is the long way from the origin.
      if (i > 0 && opposes(corners[i - 1], corners[i])) negate(corners[i]);
    }
    const isFlipped = corners[origin === near[1] ? 1 : 2][3] < 0;
    for (let i = 0; i < 4; i++) {
      if (isFlipped) negate(corners[i]);
      toRotationVector(corners[i]);
    }
    for (let lane = 0; lane < 3; lane++) {
      for (let i = 0; i < 4; i++) four[i] = corners[i][lane];
      this.timeline.spline(four);
      out[lane] = four[0];
    }
    fromRotationVector(out);
    multiply(out, origin, out);
  }
}
