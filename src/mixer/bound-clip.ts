import type { Animation } from '../clip/animation.ts';
import type { BezierSampler } from '../clip/bezier-sampler.ts';
import type { KeyTimes } from '../clip/key-times.ts';
import type { NumberSampler, Sampler } from '../clip/sampler.ts';
import { Samplers } from '../clip/samplers.ts';
import type { Timeline } from '../clip/timeline.ts';
import { BEZIER, type KeyValue, type TrackData } from '../clip/track-data.ts';
import type { BakedClip } from '../kernel/baked-clip.ts';
import type { Value } from '../values/value.ts';
import { type Channel, type IntegerChannel, LanesChannel, SteppedChannel } from './channels.ts';
import type { Coverage, Program } from './program.ts';
import { type Binding, bindingIndex, type Target } from './targets.ts';

interface Bound<From, To> {
  readonly target: number;
  readonly sampler: From;
  readonly channel: To;
}

/** A track whose keys are events: method, audio and playback tracks, and discrete value tracks. */
export interface EventTrack {
  readonly type: number;
  readonly target: Target;
  readonly keys: KeyTimes;
  readonly values: readonly KeyValue[];
  readonly useBlend: boolean;
}

export interface RootTrack {
  readonly binding: Binding;
  readonly sampler: Sampler;
}

/** A clip's tracks, joined to a program's channels and sorted by how they blend. */
export class BoundClip {
  declare readonly coverage: Coverage;
  /** The index of every target to which the clip adds a value at every step. */
  declare readonly blendedTargets: Int32Array;
  declare readonly timelines: readonly Timeline[];
  declare readonly baked: BakedClip | undefined;
  readonly integers: Bound<NumberSampler | BezierSampler, IntegerChannel>[] = [];
  readonly lanes: Bound<Sampler, LanesChannel>[] = [];
  readonly stepped: Bound<{ keys: KeyTimes; values: readonly Value[] }, SteppedChannel>[] = [];
  readonly events: EventTrack[] = [];
  readonly roots: RootTrack[] = [];

  constructor(program: Program, animation: Animation) {
    const samplers = new Samplers(animation.length, animation.loopMode);
    const targets = new Set<number>();
    const blended = new Set<number>();
    const inKernel: [TrackData, Binding][] = [];
    for (const track of animation.tracks) {
      const target = program.targets.find(track);
      if (!target) continue;
      targets.add(target.index);
      const binding = target.bindings[bindingIndex(track)];
      if (!binding || (track.isDiscrete && !program.key.forcesContinuous)) {
        const { type, values, useBlend } = track;
        this.events.push({ type, target, keys: samplers.keyTimes(track), values, useBlend });
      } else {
        blended.add(target.index);
        if (track.times.length === 0) continue;
        if ('buffer' in (binding.channel as Channel)) inKernel.push([track, binding]);
        else this.#bind(track, binding, samplers);
      }
    }
    this.coverage = program.coverageOf(targets);
    this.blendedTargets = Int32Array.from(blended);
    const { baked, sampled = [] } = program.kernelPose?.bake(inKernel, samplers, animation) ?? {};
    this.baked = baked;
    for (const [i, [, binding]] of inKernel.entries()) {
      const sampler = sampled[i];
      if (sampler && binding.rootPart) this.roots.push({ binding, sampler });
    }
    const others = [...this.integers, ...this.lanes].map(({ sampler }) => sampler);
    this.timelines = [...new Set([...sampled, ...others].flatMap((sampler) => sampler?.timeline ?? []))];
  }

  #bind(track: TrackData, binding: Binding, samplers: Samplers): void {
    const { channel, type, rest } = binding;
    const target = binding.target.index;
    if (channel instanceof SteppedChannel || !type) {
      const sampler = { keys: samplers.keyTimes(track), values: track.values.map((_, key) => track.valueAt(key)) };
      this.stepped.push({ target, sampler, channel: channel as SteppedChannel });
      return;
    }
    const sampler = samplers.create(track, type, rest);
    if (sampler.timeline.count === 0 && track.type !== BEZIER) return;
    if (binding.rootPart) this.roots.push({ binding, sampler });
    if (channel instanceof LanesChannel) this.lanes.push({ target, sampler, channel });
    else this.integers.push({ target, sampler: sampler as NumberSampler, channel: channel as IntegerChannel });
  }
}
