import type { KernelWeights } from '../kernel/baked-clip.ts';
import { isWeightless } from '../values/approx.ts';
import type { Coverage } from './program.ts';
import type { WeightedClip, WeightedClips } from './weighted-clips.ts';

const NONE = /* @__PURE__ */ new Float32Array();

/** Works out what each clip finally weighs on each target, after filters and normalising. */
export class Weights implements KernelWeights {
  /** The sum of the clips' weights on each target, once `sum` has run. */
  totals: Float32Array = NONE;
  /** Whether each weight is divided by its target's total, as it is in a mixer that is not deterministic. */
  normalizes = false;
  /** What all the clips cover, if they agree and none is filtered, as in most players. Every total is then `#total`. */
  shared: Coverage | undefined;
  #total = 0.5;
  // The selected clip's weights. One that is too small to count is exactly 0.
  isUniform = true;
  fraction = 0.5;
  each: Float32Array = NONE;
  readonly #targetCount: number;

  constructor(targetCount: number) {
    this.#targetCount = targetCount;
  }

  sum(clips: WeightedClips): void {
    let shared: Coverage | undefined;
    let total = 0;
    for (let i = 0; i < clips.count; i++) {
      const { clip, groups, weight } = clips.items[i];
      const { coverage } = clip.tracks;
      shared = groups === undefined && (i === 0 || coverage === shared) ? coverage : undefined;
      total = Math.fround(total + weight);
    }
    if (shared === undefined || shared !== this.shared || total !== this.#total) this.#sumEach(clips);
    this.shared = shared;
    this.#total = total;
  }

  #sumEach(clips: WeightedClips): void {
    if (this.totals === NONE) this.totals = new Float32Array(this.#targetCount);
    const { totals } = this;
    for (let i = 0; i < totals.length; i++) totals[i] = 0;
    for (let i = 0; i < clips.count; i++) {
      const item = clips.items[i];
      const { targets } = item.clip.tracks.coverage;
      for (let j = 0; j < targets.length; j++) totals[targets[j]] += item.weightOn(targets[j]);
    }
  }

  /** Whether normalising leaves the target alone, since nothing weighs on it. */
  skips(target: number): boolean {
    return this.normalizes && isWeightless(this.totals[target]);
  }

  /** Returns whether the clip weighs anything at all. */
  select(item: WeightedClip): boolean {
    this.isUniform = item.groups === undefined && (this.normalizes === false || this.shared !== undefined);
    if (this.isUniform === false) return this.#selectEach(item);
    const total = this.#total;
    const weight = this.normalizes === false ? item.weight : isWeightless(total) ? 0 : Math.fround(item.weight / total);
    this.fraction = isWeightless(weight) ? 0 : weight;
    return this.fraction !== 0;
  }

  #selectEach(item: WeightedClip): boolean {
    if (this.each === NONE) this.each = new Float32Array(this.#targetCount);
    const { each, totals, normalizes } = this;
    const { targets } = item.clip.tracks.coverage;
    let largest = 0;
    for (let i = 0; i < targets.length; i++) {
      const target = targets[i];
      each[target] = item.weightOn(target);
      if (normalizes) each[target] = isWeightless(totals[target]) ? 0 : each[target] / totals[target];
      if (isWeightless(each[target])) each[target] = 0;
      largest = Math.max(largest, Math.abs(each[target]));
    }
    this.fraction = largest;
    return largest !== 0;
  }

  /** The selected clip's weight on one of its targets. */
  on(target: number): number {
    return this.isUniform ? this.fraction : this.each[target];
  }
}
