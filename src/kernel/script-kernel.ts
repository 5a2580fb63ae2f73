import { addRotation, IDENTITY, slerp } from '../values/quaternion.ts';
import { basisOf } from '../values/transform.ts';
import { heap } from './heap.ts';
import { type Kernel, STRIDE } from './kernel.ts';

const a = /* @__PURE__ */ new Float64Array(9);
const b = /* @__PURE__ */ new Float64Array(4);
const amount = { fraction: 0.5 };

/** The kernel in JavaScript, with exact trigonometry, so that it also serves for weights beyond ±1. */
export const scriptKernel: Kernel = {
  begin(rig) {
    const rest = (rig >> 2) + STRIDE;
    const size = heap.ints[rig >> 2] * STRIDE;
    heap.floats.copyWithin(rest + size, rest, rest + size);
  },

  add(rig, clipAddress, weightMask) {
    const { ints, floats } = heap;
    const clip = clipAddress >> 2;
    const size = ints[rig >> 2] * STRIDE;
    const sums = (rig >> 2) + STRIDE + size;
    const weights = sums + STRIDE + size * 3;
    const rotations = clip + STRIDE + ints[clip] * STRIDE;
    const end = rotations + ints[clip + 1] * STRIDE;
    for (let track = clip + STRIDE; track < end; track += STRIDE) {
      const weight = floats[weights + ((ints[track + 3] & weightMask) >> 2)];
      if (weight === 0) continue;
      const cursor = clip + (ints[track + 1] >> 2);
      const from = clip + ((ints[track] + ints[cursor]) >> 2);
      const to = clip + ((ints[track] + ints[cursor + 1]) >> 2);
      const fraction = floats[cursor + 2];
      const sum = sums + (ints[track + 2] >> 2);
      if (track < rotations) {
        for (let i = 0; i < 4; i++) {
          floats[sum + i] += (floats[from + i] + (floats[to + i] - floats[from + i]) * fraction) * weight;
        }
        continue;
      }
      for (let i = 0; i < 4; i++) {
        a[i] = floats[from + i];
        b[i] = floats[to + i];
      }
      amount.fraction = fraction;
      slerp(b, a, b, amount);
      for (let i = 0; i < 4; i++) a[i] = floats[sum + i];
      amount.fraction = weight;
      addRotation(a, IDENTITY, b, amount);
      for (let i = 0; i < 4; i++) floats[sum + i] = a[i];
    }
  },

  finish(rig) {
    const { floats, doubles } = heap;
    const size = heap.ints[rig >> 2] * STRIDE;
    const sums = (rig >> 2) + STRIDE + size;
    const result = (sums + STRIDE + size) >> 1;
    for (let i = 0; i < size; i++) doubles[result + i] = floats[sums + i];
  },

  localToModel(skeleton) {
    const { ints, floats, doubles } = heap;
    const first = (skeleton >> 2) + STRIDE;
    for (let bone = first; bone < first + ints[skeleton >> 2] * 5; bone += 5) {
      const out = (skeleton + ints[bone]) >> 2;
      const parent = (skeleton + ints[bone + 1]) >> 2;
      const position = (skeleton + ints[bone + 2]) >> 3;
      const scale = (skeleton + ints[bone + 4]) >> 3;
      for (let i = 0; i < 4; i++) b[i] = doubles[((skeleton + ints[bone + 3]) >> 3) + i];
      basisOf(a, b);
      for (let lane = 0; lane < 16; lane++) {
        const column = lane >> 2;
        let sum = column < 3 ? 0 : floats[parent + lane];
        for (let i = 0; i < 3; i++) {
          const local = column < 3 ? a[column * 3 + i] * doubles[scale + column] : doubles[position + i];
          sum += floats[parent + i * 4 + (lane & 3)] * local;
        }
        floats[out + lane] = sum;
      }
    }
  },
};
