import type { LanesSampler } from '../clip/sampler.ts';
import type { Timeline } from '../clip/timeline.ts';
import { Lanes } from '../values/lanes.ts';
import { IDENTITY, multiply, type Numbers, normalize } from '../values/quaternion.ts';
import { kernel } from './choice.ts';
import { Block, heap } from './heap.ts';
import { STRIDE, STRIDE_BYTES } from './kernel.ts';
import type { Rig } from './rig.ts';
import { scriptKernel } from './script-kernel.ts';

export interface KernelTrack {
  readonly sampler: LanesSampler;
  readonly isRotation: boolean;
  readonly rest: readonly number[];
  /** Multiplies a vector's keys. */
  readonly scale: number;
  /** Its index among the rig's values, and among the weights. */
  readonly sum: number;
  readonly target: number;
}

/** One weight for every track, or one each. */
export interface KernelWeights {
  readonly isUniform: boolean;
  /** The uniform weight, or the largest magnitude of `each`. */
  readonly fraction: number;
  readonly each: Float32Array;
}

/** The SIMD kernel's polynomials hold for weights up to this. */
const LARGEST_FAST_WEIGHT = 1.001;

const sample = /* @__PURE__ */ new Lanes();
const relative = /* @__PURE__ */ new Float64Array(4);

function bakeKey(out: Float32Array, at: number, { isRotation, rest, scale }: KernelTrack, key: Numbers): void {
  if (isRotation) {
    multiply(relative, rest, key, -1);
    normalize(relative);
  }
  for (let i = 0; i < rest.length; i++) out[at + i] = isRotation ? relative[i] : key[i] * scale - rest[i];
}

/** Rotations go through the kernel in fours, and the four must not share a sum. */
function inFours(rotations: readonly KernelTrack[]): (KernelTrack | undefined)[] {
  const padded: (KernelTrack | undefined)[] = [];
  const closeGroup = (): void => {
    while (padded.length % 4) padded.push(undefined);
  };
  for (const track of rotations) {
    if (padded.slice(padded.length & ~3).some((other) => other?.sum === track.sum)) closeGroup();
    padded.push(track);
  }
  closeGroup();
  return padded;
}

const keyCount = ({ sampler }: KernelTrack): number => (sampler.isCubic ? 1 : sampler.timeline.count);

/** A clip's vector and rotation tracks, laid out for the kernel. */
export class BakedClip extends Block {
  readonly #timelines: readonly Timeline[];
  readonly #rowBytes: readonly number[];
  readonly #cursors: number;
  /** The kernel does not know cubics. Each has a single key, which its sampler rewrites at every step. */
  readonly #cubics: { track: KernelTrack; key: number }[] = [];

  constructor(tracks: readonly KernelTrack[], rig: Rig) {
    const vectors = tracks.filter((track) => !track.isRotation);
    const rotations = inFours(tracks.filter((track) => track.isRotation));
    const moving = tracks.filter((track) => keyCount(track) > 1);
    const timelines = [...new Set(moving.map((track) => track.sampler.timeline))];
    // Before the timelines' cursors comes one that stays on key 0, and after them an identity for the padding.
    const still = (1 + vectors.length + rotations.length) * STRIDE;
    const identity = still + (1 + timelines.length) * STRIDE;
    const scratch = identity + tracks.reduce((count, track) => count + keyCount(track), 1) * STRIDE;
    super(scratch + rotations.length * STRIDE);
    this.#timelines = timelines;
    this.#cursors = still + STRIDE;
    this.ints.set([vectors.length, rotations.length, scratch * 4]);
    this.floats.set(IDENTITY, identity);

    // The tracks of a timeline lie side by side, in a row for each key, so that a step reads two rows and no more.
    const all = [...vectors, ...rotations];
    const starts = new Map<KernelTrack | undefined, number>();
    let free = identity + STRIDE;
    this.#rowBytes = timelines.map((timeline) => {
      const row = all.filter((track) => track && keyCount(track) > 1 && track.sampler.timeline === timeline);
      for (const [i, track] of row.entries()) starts.set(track, free + i * STRIDE);
      free += row.length * timeline.count * STRIDE;
      return row.length * STRIDE_BYTES;
    });
    for (const [i, track] of all.entries()) {
      const count = track ? keyCount(track) : 0;
      const line = track && count > 1 ? timelines.indexOf(track.sampler.timeline) : -1;
      const keys = starts.get(track) ?? (track ? free : identity);
      if (count === 1) free += STRIDE;
      const words = [keys, this.#cursors + line * STRIDE, (track?.sum ?? rig.count) * STRIDE, track?.target ?? 0];
      this.ints.set(
        words.map((word) => word * 4),
        (i + 1) * STRIDE,
      );
      if (track?.sampler.isCubic) this.#cubics.push({ track, key: keys });
      for (let key = 0; track && key < count; key++) {
        bakeKey(this.floats, keys + (key * (this.#rowBytes[line] ?? 0)) / 4, track, track.sampler.keys.lanes[key]);
      }
    }
  }

  /** Adds the clip at the place that its timelines have located. Both blocks must be in the heap. */
  addTo(rig: Rig, weights: KernelWeights): void {
    const { ints, floats } = heap;
    const timelines = this.#timelines;
    for (let i = 0, cursor = this.at + this.#cursors; i < timelines.length; i++, cursor += STRIDE) {
      ints[cursor] = timelines[i].from * this.#rowBytes[i];
      ints[cursor + 1] = timelines[i].to * this.#rowBytes[i];
      floats[cursor + 2] = timelines[i].fraction;
    }
    for (let i = 0; i < this.#cubics.length; i++) {
      const { track, key } = this.#cubics[i];
      track.sampler.sampleInto(sample);
      bakeKey(floats, this.at + key, track, sample.values);
    }
    if (weights.isUniform) floats[rig.weights] = weights.fraction;
    else floats.set(weights.each, rig.weights);
    const capable = Math.abs(weights.fraction) > LARGEST_FAST_WEIGHT ? scriptKernel : kernel();
    capable.add(rig.at * 4, this.at * 4, weights.isUniform ? 0 : -1);
  }
}
