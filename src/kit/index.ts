export type { Actor, ActorTrack, ClipControl } from './actor.ts';
export { applyWeights } from './apply-weights.ts';
export { AudioTrack } from './audio-track.ts';
export { BlendClock, type ClockedClip, type ClockOptions } from './blend-clock.ts';
export { BlendSpace1D, BlendSpace2D, type BlendSpace2DOptions, type BlendSpaceOptions } from './blend-space.ts';
export { type LayerOptions, layered } from './layered.ts';
export type { Layers, TrackFilter, WeightMap } from './mix.ts';
export { OneShot, type OneShotOptions } from './one-shot.ts';
export {
  type BlendPosesOptions,
  blendPoses,
  type Joint,
  type JointPose,
  type LocalPose,
  type PoseLayer,
  restPose,
} from './pose.ts';
export { inverseBindMatrices, localToModel, skinningMatrices } from './pose-matrices.ts';
export { samplePose, skeletonOf } from './sample-pose.ts';
export { type Handles, sampleTrack, Track, tracksOf } from './track.ts';
export {
  type StateOptions,
  type TransitionRule,
  type TransitionSettings,
  TransitionSM,
  type TransitionSMOptions,
} from './transition-sm.ts';
