import { modulo } from '../values/approx.ts';
import { TAU, TAU_32 } from '../values/wrap.ts';
import { heap } from './heap.ts';
import { type Kernel, STRIDE } from './kernel.ts';

const f32 = Math.fround;

/** Above this cosine, two keys are so close that one term of the series gives their slerp. */
const CLOSE = 0.99;

/** Samples between two keys, and turns the sum on by a share of that. Every argument but the first is an index. */
function addRotation(
  floats: Float32Array,
  from: number,
  to: number,
  fraction: number,
  weight: number,
  sum: number,
): void {
  const t = floats[fraction];
  const amount = floats[weight];
  let cosine = 0;
  for (let i = 0; i < 4; i++) cosine += floats[from + i] * floats[to + i];
  const nearness = Math.abs(cosine);
  const bend = (1 - nearness) / 3;
  let first = (1 - t) * (1 + bend * t * (2 - t));
  let second = t * (1 + bend * (1 - t * t));
  if (nearness < CLOSE) {
    const angle = Math.acos(nearness);
    const sine = Math.sqrt(1 - nearness * nearness);
    first = Math.sin((1 - t) * angle) / sine;
    second = Math.sin(t * angle) / sine;
  }
  if (cosine < 0) second = -second;
  let x = floats[from] * first + floats[to] * second;
  let y = floats[from + 1] * first + floats[to + 1] * second;
  let z = floats[from + 2] * first + floats[to + 2] * second;
  let w = floats[from + 3] * first + floats[to + 3] * second;
  if (amount !== 1) {
    // The same axis, and the share of the angle.
    const sine = Math.sqrt(x * x + y * y + z * z);
    const half = Math.atan(sine / w) * amount;
    const scale = sine && Math.sin(half) / sine;
    x *= scale;
    y *= scale;
    z *= scale;
    w = Math.abs(half) < 1 ? Math.sqrt(1 - x * x - y * y - z * z) : Math.cos(half);
  }
  const sx = floats[sum];
  const sy = floats[sum + 1];
  const sz = floats[sum + 2];
  const sw = floats[sum + 3];
  floats[sum] = sw * x + sx * w + sy * z - sz * y;
  floats[sum + 1] = sw * y + sy * w + sz * x - sx * z;
  floats[sum + 2] = sw * z + sz * w + sx * y - sy * x;
  floats[sum + 3] = sw * w - sx * x - sy * y - sz * z;
}

function addFloats(clip: number, first: number, sums: number, weights: number, weightMask: number): void {
  const { ints, floats, doubles } = heap;
  for (let track = first, end = first + ints[clip + 3] * STRIDE; track < end; track += STRIDE) {
    const weight = floats[weights + ((ints[track + 3] & weightMask) >> 2)];
    if (weight === 0) continue;
    const cursor = clip + (ints[track + 1] >> 2);
    const key = (clip >> 1) + ((ints[track] + ints[cursor]) >> 3);
    const sum = (sums >> 1) + (ints[track + 2] >> 3);
    const holds = ints[cursor] === ints[cursor + 1];
    const start = doubles[key];
    const change = doubles[key + 1] * floats[cursor + 2];
    if (ints[track + 2] & 1) {
      // Each clip pulls the short way round from rest, so the blend never crosses the opposite side.
      const angle = holds ? modulo(start, TAU) : f32(modulo(f32(f32(start) + f32(change)), TAU_32));
      const turn = angle - doubles[sum + 1];
      const shortest = turn > Math.PI ? turn - TAU : turn < -Math.PI ? turn + TAU : turn;
      doubles[sum] = modulo(doubles[sum] + shortest * weight, TAU);
    } else {
      doubles[sum] += ((holds ? start : start + change) - doubles[sum + 1]) * weight;
    }
  }
}

/** The kernel in JavaScript, which also serves for weights beyond ±1. */
export const scriptKernel: Kernel = {
  begin(rig) {
    const rest = (rig >> 2) + STRIDE;
    const size = heap.ints[rig >> 2] * STRIDE;
    heap.ints.copyWithin(rest + size, rest, rest + size);
  },

  add(rig, clipAddress, weightMask) {
    const { ints, floats } = heap;
    const clip = clipAddress >> 2;
    const size = ints[rig >> 2] * STRIDE;
    const sums = (rig >> 2) + STRIDE + size;
    const weights = sums + STRIDE + size * 3;
    const rotations = clip + STRIDE + ints[clip] * STRIDE;
    const end = rotations + ints[clip + 1] * STRIDE;
    addFloats(clip, end, sums, weights, weightMask);
    for (let track = clip + STRIDE; track < end; track += STRIDE) {
      const weight = floats[weights + ((ints[track + 3] & weightMask) >> 2)];
      if (weight === 0) continue;
      const cursor = clip + (ints[track + 1] >> 2);
      const from = clip + ((ints[track] + ints[cursor]) >> 2);
      const to = clip + ((ints[track] + ints[cursor + 1]) >> 2);
      const sum = sums + (ints[track + 2] >> 2);
      if (track >= rotations) {
        addRotation(floats, from, to, cursor + 2, weights + ((ints[track + 3] & weightMask) >> 2), sum);
        continue;
      }
      const fraction = floats[cursor + 2];
      for (let i = 0; i < 4; i++) {
        floats[sum + i] += (floats[from + i] + (floats[to + i] - floats[from + i]) * fraction) * weight;
      }
    }
  },

  finish(rig) {
    const { ints, floats, doubles } = heap;
    const size = ints[rig >> 2] * STRIDE;
    const sums = (rig >> 2) + STRIDE + size;
    const result = (sums + STRIDE + size) >> 1;
    const lanes = ints[(rig >> 2) + 1] * STRIDE;
    for (let i = 0; i < lanes; i++) doubles[result + i] = floats[sums + i];
    for (let i = 0; i < ints[(rig >> 2) + 2]; i++) doubles[result + lanes + i] = doubles[((sums + lanes) >> 1) + i * 2];
  },
};
