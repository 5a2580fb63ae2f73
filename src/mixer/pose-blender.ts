import { VALUE } from '../clip/track-data.ts';
import { applyUnit } from '../nodes/accessors.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Store } from '../nodes/store.ts';
import { isNegative, isWeightless } from '../values/approx.ts';
import { Lanes } from '../values/lanes.ts';
import type { BoundClip } from './bound-clip.ts';
import type { Program } from './program.ts';
import type { ChannelSetters } from './setters.ts';
import type { Binding } from './targets.ts';
import type { WeightedClip, WeightedClips } from './weighted-clips.ts';
import { Weights } from './weights.ts';

// What has happened to a value target: since the last pose, and (the last) since a continuous track last wrote it.
const BLENDED = 1;
const KEYED = 2;
const SETTLED = 4;

export const NO_MARKS: Uint8Array = /* @__PURE__ */ new Uint8Array();
const NO_UNITS: ChannelSetters['units'] = [];
const sample = /* @__PURE__ */ new Lanes();
const share = { fraction: 0.5 };
/** Counts the blends of all mixers. */
let blends = 0;

/** Blends the weighted clips of one step into a program's channels, and writes those to the scene. */
export class PoseBlender {
  declare readonly program: Program;
  declare readonly weights: Weights;
  /** The mixer's: one for each target, where discrete tracks write by themselves. */
  marks: Uint8Array = NO_MARKS;

  constructor(program: Program) {
    this.program = program;
    this.weights = new Weights(program.targets.all.length);
  }

  begin(clips: WeightedClips, marks: Uint8Array, deterministic: boolean): void {
    const { weights } = this;
    this.marks = marks;
    weights.normalizes = !deterministic;
    if (weights.normalizes || marks !== NO_MARKS) weights.sum(clips);
  }

  /** Notes that a discrete key has written the target. */
  markKeyed(target: number): void {
    this.marks[target] |= KEYED;
  }

  blend(clips: WeightedClips): void {
    const { kernelPose, integerChannels, otherChannels } = this.program;
    blends = (blends + 1) & 0xfffffff;
    for (let i = 0; i < integerChannels.length; i++) integerChannels[i].reset();
    for (let i = 0; i < otherChannels.length; i++) otherChannels[i].reset();
    kernelPose?.begin(clips);
    for (let i = 0; i < clips.count; i++) {
      if (this.weights.select(clips.items[i])) this.#add(clips.items[i]);
    }
  }

  /**
   * Writes one value after another, each through its setter if it has one, or all in one copy where the order is free.
   * `dominant` says whether a discrete key wins over continuous tracks. Root motion is written by its own rules.
   */
  write(
    instance: SceneInstance,
    setters: ChannelSetters | undefined,
    clips: WeightedClips,
    dominant: boolean,
    writesRoot: boolean,
  ): void {
    const { program, weights } = this;
    const { store } = instance;
    const isWhole = this.marks === NO_MARKS && weights.normalizes === false;
    const units = setters === undefined ? NO_UNITS : setters.units;
    if (isWhole && units !== undefined) {
      this.#writeAll(store, writesRoot);
      for (let i = 0; i < units.length; i++) applyUnit(store, units[i].alias, units[i].stored, units[i].accessor);
      return;
    }
    // Normalising leaves alone whatever the clips do not cover.
    const covered = weights.normalizes === true ? weights.shared?.bindings : undefined;
    for (let i = 0, count = (covered ?? program.bindings).length; i < count; i++) {
      const index = covered === undefined ? i : covered[i];
      const binding = program.bindings[index];
      if (!this.#isWritten(binding, dominant, writesRoot)) continue;
      share.fraction = isWhole ? 1 : weights.totals[binding.target.index];
      const setter = setters?.inOrder[index];
      const before = blends;
      if (setter === undefined) binding.channel.write(store, share);
      else setter(instance, share);
      // A listener of the setter's signal may have stepped a mixer, and the sums are scratch that all of them share.
      if (blends !== before) this.blend(clips);
    }
  }

  #isWritten({ target, rootPart }: Binding, dominant: boolean, writesRoot: boolean): boolean {
    if (this.weights.skips(target.index) || (rootPart > 0 && !writesRoot)) return false;
    return !(target.kind === VALUE && this.marks !== NO_MARKS && this.#keepsKey(target.index, dominant));
  }

  #writeAll(store: Store, writesRoot: boolean): void {
    const { kernelPose, unbatched, rootBindings } = this.program;
    kernelPose?.writeBatch(store);
    for (let i = 0; i < unbatched.length; i++) unbatched[i].write(store);
    for (let i = 0; writesRoot && i < rootBindings.length; i++) rootBindings[i].channel.write(store);
  }

  /** Whether the value stays as a discrete key left it. A deterministic mixer returns it to rest once, when nothing plays it. */
  #keepsKey(target: number, dominant: boolean): boolean {
    const { marks, weights } = this;
    const isBlended = (marks[target] & BLENDED) > 0;
    const isKeyed = (marks[target] & KEYED) > 0;
    const isIdle = isWeightless(weights.totals[target]);
    const isSettled = (marks[target] & SETTLED) > 0 || (!isBlended && (isKeyed || weights.normalizes));
    const keeps = (isSettled && (isIdle || !isBlended)) || (dominant && isKeyed && !isIdle);
    marks[target] = (keeps ? isSettled : !isBlended) ? SETTLED : 0;
    return keeps;
  }

  #add(item: WeightedClip): void {
    const { weights, marks } = this;
    const { tracks } = item.clip;
    const { timelines, integers } = tracks;
    const backward = isNegative(item.delta);
    for (let i = 0; i < timelines.length; i++) timelines[i].locate(item, backward);
    const { kernelPose } = this.program;
    if (kernelPose !== undefined) tracks.baked?.addTo(kernelPose.buffer, weights);
    for (let i = 0; i < integers.length; i++) {
      const { target, sampler, channel } = integers[i];
      share.fraction = weights.on(target);
      if (share.fraction === 0) continue;
      sampler.sample();
      channel.add(sampler, share);
    }
    if (tracks.lanes.length + tracks.stepped.length > 0) this.#addOthers(tracks, item, backward);
    if (marks === NO_MARKS) return;
    const { blendedTargets } = tracks;
    for (let i = 0; i < blendedTargets.length; i++) {
      if (weights.on(blendedTargets[i]) !== 0) marks[blendedTargets[i]] |= BLENDED;
    }
  }

  #addOthers({ lanes, stepped }: BoundClip, item: WeightedClip, backward: boolean): void {
    for (let i = 0; i < lanes.length; i++) {
      const { target, sampler, channel } = lanes[i];
      share.fraction = this.weights.on(target);
      if (share.fraction === 0) continue;
      sampler.sampleInto(sample);
      channel.add(sample, share);
    }
    for (let i = 0; i < stepped.length; i++) {
      const { target, sampler, channel } = stepped[i];
      if (this.weights.on(target) === 0) continue;
      const key = backward ? sampler.keys.after(item) : sampler.keys.before(item);
      if (key >= 0 && key < sampler.values.length) channel.chosen = sampler.values[key] ?? channel.chosen;
    }
  }
}
