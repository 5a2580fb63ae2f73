import { LanesSampler, NumberSampler } from '../clip/sampler.ts';
import type { AnySampler } from '../clip/samplers.ts';
import type { Timeline } from '../clip/timeline.ts';
import { Lanes } from '../values/lanes.ts';
import { IDENTITY, multiply, type Numbers, normalize } from '../values/quaternion.ts';
import { kernel } from './choice.ts';
import { Block, heap } from './heap.ts';
import { STRIDE, STRIDE_BYTES } from './kernel.ts';
import type { PoseBuffer } from './pose-buffer.ts';
import { scriptKernel } from './script-kernel.ts';

export interface KernelTrack {
  readonly sampler: AnySampler;
  readonly isRotation: boolean;
  readonly isAngle: boolean;
  readonly rest: readonly number[];
  /** Multiplies a vector's keys. */
  readonly scale: number;
  /** Its index among the buffer's values, and among the weights. */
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

function bakeKey(out: Pick<Block, 'floats' | 'doubles'>, at: number, track: KernelTrack, key: Numbers): void {
  const { isRotation, rest, scale } = track;
  if (isRotation) {
    multiply(relative, rest, key, -1);
    normalize(relative);
  }
  if (rest.length === 1) out.doubles[at >> 1] = key[0];
  else for (let i = 0; i < rest.length; i++) out.floats[at + i] = isRotation ? relative[i] : key[i] * scale - rest[i];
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

/** The kernel knows only straight lines. Any other track has a single key, which its sampler rewrites at every step. */
function isCurved({ sampler, isAngle }: KernelTrack): boolean {
  return sampler instanceof LanesSampler
    ? sampler.isCubic
    : !(sampler instanceof NumberSampler && sampler.isStraight(isAngle));
}

const keyCount = (track: KernelTrack): number => (isCurved(track) ? 1 : track.sampler.timeline.count);

/** A clip's float, vector and rotation tracks, laid out for the kernel. */
export class BakedClip extends Block {
  readonly #timelines: readonly Timeline[];
  readonly #rowBytes: readonly number[];
  readonly #cursors: number;
  readonly #curved: { track: KernelTrack; key: number }[] = [];

  constructor(tracks: readonly KernelTrack[], buffer: PoseBuffer) {
    const vectors = tracks.filter((track) => !track.isRotation && track.rest.length > 1);
    const rotations = inFours(tracks.filter((track) => track.isRotation));
    const numbers = tracks.filter((track) => track.rest.length === 1);
    const all = [...vectors, ...rotations, ...numbers];
    const rows = new Map<Timeline, KernelTrack[]>();
    for (const track of all) {
      if (!track || keyCount(track) < 2) continue;
      const { timeline } = track.sampler;
      const row = rows.get(timeline) ?? [];
      row.push(track);
      rows.set(timeline, row);
    }
    const timelines = [...rows.keys()];
    // Before the timelines' cursors comes one that stays on key 0, and after them an identity for the padding.
    const still = (1 + all.length) * STRIDE;
    const identity = still + (1 + timelines.length) * STRIDE;
    const scratch = identity + tracks.reduce((count, track) => count + keyCount(track), 1) * STRIDE;
    super(scratch + rotations.length * STRIDE);
    this.#timelines = timelines;
    this.#cursors = still + STRIDE;
    this.ints.set([vectors.length, rotations.length, scratch * 4, numbers.length]);
    this.floats.set(IDENTITY, identity);

    // The tracks of a timeline lie side by side, in a row for each key, so that a step reads two rows and no more.
    const starts = new Map<KernelTrack | undefined, { keys: number; line: number }>();
    let free = identity + STRIDE;
    this.#rowBytes = Array.from(rows, ([timeline, row], line) => {
      for (let i = 0; i < row.length; i++) starts.set(row[i], { keys: free + i * STRIDE, line });
      free += row.length * timeline.count * STRIDE;
      return row.length * STRIDE_BYTES;
    });
    for (let i = 0; i < all.length; i++) {
      const track = all[i];
      const { keys, line } = starts.get(track) ?? { keys: track ? free : identity, line: -1 };
      if (track && keyCount(track) === 1) free += STRIDE;
      const sum = (track?.sum ?? buffer.count) * STRIDE_BYTES + Number(!!track?.isAngle);
      this.ints.set([keys * 4, (this.#cursors + line * STRIDE) * 4, sum, (track?.target ?? 0) * 4], (i + 1) * STRIDE);
      if (track) this.#bakeKeys(track, keys, (this.#rowBytes[line] ?? 0) / 4);
    }
  }

  /** Adds the clip at the place that its timelines have located. Both blocks must be in the heap. */
  addTo(buffer: PoseBuffer, weights: KernelWeights): void {
    const { ints, floats } = heap;
    const timelines = this.#timelines;
    for (let i = 0, cursor = this.at + this.#cursors; i < timelines.length; i++, cursor += STRIDE) {
      ints[cursor] = timelines[i].from * this.#rowBytes[i];
      ints[cursor + 1] = timelines[i].to * this.#rowBytes[i];
      floats[cursor + 2] = timelines[i].fraction;
    }
    for (let i = 0; i < this.#curved.length; i++) {
      const { track, key } = this.#curved[i];
      track.sampler.sampleInto(sample);
      bakeKey(heap, this.at + key, track, sample.values);
    }
    if (weights.isUniform) floats[buffer.weights] = weights.fraction;
    else floats.set(weights.each, buffer.weights);
    const capable = Math.abs(weights.fraction) > LARGEST_FAST_WEIGHT ? scriptKernel : kernel();
    capable.add(buffer.at * 4, this.at * 4, weights.isUniform ? 0 : -1);
  }

  #bakeKeys(track: KernelTrack, first: number, rowWords: number): void {
    const { sampler } = track;
    if (isCurved(track)) {
      this.#curved.push({ track, key: first });
      return;
    }
    const { count } = sampler.timeline;
    if (sampler instanceof NumberSampler) {
      for (let key = 0; key < count; key++) {
        this.doubles.set([sampler.values[key], sampler.changeAfter(key)], (first + key * rowWords) >> 1);
      }
      return;
    }
    const { lanes } = (sampler as LanesSampler).keys;
    for (let key = 0; key < count; key++) bakeKey(this, first + key * rowWords, track, lanes[key]);
  }
}
