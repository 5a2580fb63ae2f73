import type { Archive } from '../base/archive.ts';
import { Instant, type Moment } from '../clip/key-times.ts';
import { POSITION_3D, ROTATION_3D } from '../clip/track-data.ts';
import { isAbove, isBelow, isNegative } from '../values/approx.ts';
import { Lanes } from '../values/lanes.ts';
import { addRotation, fromRotationVector, unrotate } from '../values/quaternion.ts';
import { LOOP_NONE, wrapTime } from '../values/wrap.ts';
import type { RootTrack } from './bound-clip.ts';
import type { LanesChannel } from './channels.ts';
import type { PoseBlender } from './pose-blender.ts';
import type { WeightedClip, WeightedClips } from './weighted-clips.ts';

/** Position, rotation and scale, with four numbers each: first the step's, then the blended pose's. */
const STILL = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0];
const NAMES = /* @__PURE__ */ STILL.map((_, i) => `${i}`);

const from = /* @__PURE__ */ new Instant();
const to = /* @__PURE__ */ new Instant();
const share = { fraction: 0.5 };
const first = /* @__PURE__ */ new Lanes();
const last = /* @__PURE__ */ new Lanes();

/** A 2D position lies in the x-y plane, and a 2D angle is a turn about z. */
function widen(values: Float64Array, length: number): void {
  if (length === 3 || length === 4) return;
  values[2] = length === 1 ? values[0] : 0;
  if (length === 2) return;
  values[0] = values[1] = 0;
  fromRotationVector(values);
}

function sampleAt({ binding, sampler }: RootTrack, at: Moment, out: Lanes): void {
  const { values } = out;
  sampler.timeline.locate(at, false);
  sampler.sampleInto(out);
  if (binding.rootLane < 0) widen(values, out.length);
  else for (let i = 2; i >= 0; i--) values[i] = i === binding.rootLane ? values[0] : 0;
}

/** How far the root track moved in the last step. */
export class RootMotion {
  /** Until a clip with the root track has played, Godot writes the root to the scene like any other bone. */
  isEngaged = false;
  readonly #numbers = new Float64Array(STILL);
  /** Views of the six values, each at its track type less 1, plus 3 for the pose's. */
  readonly parts: readonly Float64Array[] = [0, 4, 8, 12, 16, 20].map((at) => this.#numbers.subarray(at, at + 4));

  /** The accumulators are kept through a step that has no pose to read them from. */
  clear(poses: boolean): void {
    for (let i = poses ? STILL.length - 1 : 11; i >= 0; i--) this.#numbers[i] = STILL[i];
  }

  /** With `isLocal`, each clip's travel is taken in the root's own frame before it is blended. */
  measure(clips: WeightedClips, { weights }: PoseBlender, isLocal: boolean): void {
    for (let i = 0; i < clips.count; i++) {
      const item = clips.items[i];
      const { roots } = item.clip.tracks;
      if (roots.length > 0) weights.select(item);
      for (let j = 0; j < roots.length; j++) {
        const target = roots[j].binding.target.index;
        this.isEngaged ||= !weights.skips(target);
        share.fraction = weights.on(target);
        if (share.fraction !== 0 && (!item.seeked || item.external)) this.#addStep(item, roots[j], isLocal);
      }
    }
  }

  /** Reads the accumulators from a pose that has just been blended. */
  readPose({ program, weights }: PoseBlender): void {
    for (let i = 0; this.isEngaged && i < program.rootBindings.length; i++) {
      const { channel, rootPart, rootLane, rest, target } = program.rootBindings[i];
      if (weights.skips(target.index)) continue;
      const out = this.parts[rootPart + 2];
      (channel as LanesChannel).read(last.values);
      for (let lane = 0; lane < rest.length; lane++) out[Math.max(rootLane, 0) + lane] = last.values[lane];
      if (rootLane < 0) widen(out, rest.length);
    }
  }

  serialize(archive: Archive): void {
    archive.open('rootMotion');
    this.isEngaged = archive.value('engaged', this.isEngaged);
    archive.numbers(NAMES, this.#numbers);
    archive.close();
  }

  /** A step over the loop's seam is measured in two spans, which leaves out the jump back. */
  #addStep(item: WeightedClip, track: RootTrack, isLocal: boolean): void {
    const { time, start, end } = item;
    const { loopMode } = item.clip;
    const backward = isNegative(item.delta);
    from.time = time - item.delta;
    if (backward ? isAbove(from.time, end) : isBelow(from.time, start)) {
      const edge = backward ? end : start;
      from.time = loopMode === LOOP_NONE ? edge : wrapTime(from.time - start, end - start, loopMode) + start;
    }
    if (backward ? isBelow(from.time, time) : isAbove(from.time, time)) {
      to.time = backward ? start : end;
      this.#addSpan(item, track, isLocal);
      from.time = backward ? end : start;
    }
    to.time = time;
    this.#addSpan(item, track, isLocal);
  }

  #addSpan(item: WeightedClip, track: RootTrack, isLocal: boolean): void {
    const { binding } = track;
    const out = this.parts[binding.rootPart - 1];
    sampleAt(track, from, first);
    sampleAt(track, to, last);
    if (binding.rootPart === ROTATION_3D) {
      addRotation(out, first.values, last.values, share);
      return;
    }
    const change = last.values;
    for (let i = 0; i < 3; i++) change[i] -= first.values[i];
    const { roots } = item.clip.tracks;
    for (let i = 0; isLocal && binding.rootPart === POSITION_3D && i < roots.length; i++) {
      if (roots[i].binding.rootPart !== ROTATION_3D) continue;
      sampleAt(roots[i], to, first);
      unrotate(change, first.values);
      break;
    }
    for (let i = 0; i < 3; i++) out[i] += change[i] * binding.scale * share.fraction;
  }
}
