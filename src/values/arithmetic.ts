/** Interpolating and blending values of any type, as runs of numbers. */
import { isNear, isWeightless, round } from './approx.ts';
import type { Lanes } from './lanes.ts';
import { type Amount, addRotation, type Numbers, slerp } from './quaternion.ts';
import { interpolateTransforms, multiplyInto } from './transform.ts';
import type { ValueType } from './value-type.ts';

const f32 = Math.fround;

/** A list's number at `index`. Past its end the last element repeats, so that a polygon can gain points. */
export function laneAt(type: ValueType, list: Numbers, length: number, index: number): number {
  if (index < length) return list[index];
  const width = type.zero.length;
  return length > 0 ? list[length - width + (index % width)] : type.zero[index % width];
}

/** Between two lists, the longer one's length holds until the very end. */
export function lengthBetween(from: number, to: number, { fraction }: Amount): number {
  return (from > to ? isNear(fraction, 1) : !isWeightless(fraction)) ? to : from;
}

/** Letters change by their codes, while the longer text is typed out or erased. */
function interpolateText(out: Lanes, a: Numbers, b: Numbers, amount: Amount): void {
  const typed = round(a.length + (b.length - a.length) * amount.fraction);
  const from = Math.min(a.length, typed);
  const to = Math.min(b.length, typed);
  out.resize(lengthBetween(from, to, amount));
  for (let i = 0; i < out.length; i++) {
    out.values[i] = i >= from ? b[i] : i >= to ? a[i] : a[i] + (b[i] - a[i]) * amount.fraction;
  }
}

export function interpolate(type: ValueType, out: Lanes, a: Numbers, b: Numbers, amount: Amount): void {
  if (type.form === 'text') {
    interpolateText(out, a, b, amount);
  } else if (type.form === 'transform' && a.length !== 9) {
    out.resize(a.length);
    interpolateTransforms(out.values, a, b, a.length, amount);
  } else if (type.form === 'quaternion') {
    out.resize(4);
    slerp(out.values, a, b, amount);
  } else {
    out.resize(lengthBetween(a.length, b.length, amount));
    for (let i = 0; i < out.length; i++) {
      const from = laneAt(type, a, a.length, i);
      out.values[i] = from + f32((laneAt(type, b, b.length, i) - from) * amount.fraction);
    }
  }
}

/** Adds a share of the difference between `value` and `rest` to `sum`. Every blend is made of such steps. */
export function accumulate(type: ValueType, sum: Lanes, value: Lanes, rest: Numbers, share: Amount): void {
  if (type.form === 'quaternion') {
    addRotation(sum.values, rest, value.values, share);
  } else if (type.form === 'transform') {
    accumulateTransform(type, sum, value, rest, share);
  } else {
    const before = sum.length;
    const inSingles = type.form === 'vector';
    sum.resize(lengthBetween(before, Math.max(value.length, rest.length), share));
    // Backwards, since the new lanes start from the old last element.
    for (let i = sum.length - 1; i >= 0; i--) {
      const step = (laneAt(type, value.values, value.length, i) - laneAt(type, rest, rest.length, i)) * share.fraction;
      const from = laneAt(type, sum.values, before, i);
      sum.values[i] = inSingles ? f32(from + f32(step)) : from + step;
    }
  }
}

const difference = /* @__PURE__ */ new Float64Array(12);

function accumulateTransform({ zero }: ValueType, sum: Lanes, value: Lanes, rest: Numbers, share: Amount): void {
  const size = zero.length;
  multiplyInto(difference, rest, value.values, size, true);
  // Godot adds a basis's difference where it multiplies by a transform's.
  if (size === 9) {
    for (let i = 0; i < 9; i++) sum.values[i] += difference[i] * share.fraction;
  } else {
    interpolateTransforms(difference, zero, difference, size, share);
    multiplyInto(sum.values, sum.values, difference, size, false);
  }
}
