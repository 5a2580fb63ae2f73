import type { AnimationMixer } from '../mixer/mixer.ts';
import type { SpinePart } from './parts.ts';
import type { Core, Lists, PartPose, PartState, SpineSkeleton } from './runtime.ts';

/** One skeleton, with its parts at hand. */
export class Puppet {
  readonly core: Core;
  readonly skeleton: SpineSkeleton;
  /** By part. */
  readonly poses: readonly PartPose[];
  /** By part: the bone or constraint that says whether the skin has it. */
  readonly switches: readonly PartState[];
  /** By channel: the mixer that has moved it from the setup pose, if any. */
  readonly holders: (AnimationMixer | undefined)[];

  constructor(core: Core, skeleton: SpineSkeleton, parts: readonly SpinePart[], channelCount: number) {
    const lists = skeleton as Lists<PartState>;
    const states = parts.map(({ list, place }) => lists[list]?.[place] as PartState);
    this.core = core;
    this.skeleton = skeleton;
    this.poses = states.map((state) => (state.pose ?? state) as PartPose);
    this.switches = states.map((state, i) => (parts[i].list === 'slots' ? (state.bone as PartState) : state));
    this.holders = Array.from({ length: channelCount }, () => undefined);
  }
}
