export type { Archive } from './base/archive.ts';
export { AnimtreeError, FormatError, UnknownNameError } from './base/errors.ts';
export type { Settings } from './base/settings.ts';
export {
  aliases,
  anchors,
  animatedSprites,
  behaviours2d,
  ik2d,
  pathFollow,
  remoteTransforms,
  timers,
} from './behaviours/index.ts';
export { type SpriteFrames, spriteFramesOf, type Texture2D, textureOf } from './behaviours/resources.ts';
export { AnimationLibrary } from './clip/library.ts';
export type { AudioKey, BezierKey, KeyValue, MethodKey } from './clip/track-data.ts';
export {
  Animation,
  AnimationMixer,
  AnimationNodeAnimation,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendSpace2D,
  AnimationNodeOneShot,
  AnimationNodeStateMachine,
  AnimationNodeStateMachineTransition,
  AnimationPlayer,
  AnimationTree,
  SceneActor,
} from './constants.ts';
export { type SheetOptions, sheetLibrary, spriteFramesLibrary } from './flipbook/flipbook.ts';
export type { AssetJson, NodeJson } from './format/schema.ts';
export type { ValueJson } from './format/value-schema.ts';
export { boneMatrices } from './kernel/bone-matrices.ts';
export { type KernelName, useKernel } from './kernel/choice.ts';
export * from './kit/index.ts';
export type { AudioKeyEvent, Finish, MethodKeyEvent, MixerSignals } from './mixer/signals.ts';
export * from './motion/index.ts';
export type { Accessor, Extra, NodeClass, NodeMethod, ProcessPhase, UnitAlias } from './nodes/node-class.ts';
export { SceneNode, type WatchOptions } from './nodes/scene-node.ts';
export type { SceneTreeTimer } from './nodes/scene-timer.ts';
export type { BlendToOptions } from './scene/actor.ts';
export { Asset, type AssetOptions } from './scene/asset.ts';
export { LevelOfDetail } from './scene/detail.ts';
export type { CustomNodeFactory } from './scene/loaders/loader.ts';
export { createAsset, createScene, parseAsset } from './scene/parse.ts';
export { type InstantiateOptions, Scene } from './scene/scene.ts';
export { Script } from './scene/script.ts';
export { SnapshotBuffer } from './scene/snapshot/buffer.ts';
export type { Snapshot } from './scene/snapshot/snapshot.ts';
export type {
  SceneNames,
  TypedAsset,
  TypedNode,
  TypedPlayback,
  TypedPlayer,
  TypedScene,
  TypedTree,
  TypedTween,
} from './scene/typed.ts';
export { withShared } from './scene/with-shared.ts';
export * from './transitions/index.ts';
export { AnimationNode, AnimationNodeSync } from './tree/animation-node.ts';
export type { AnimationNodeBlendSpace } from './tree/blend-space.ts';
export { AnimationNodeBlendTree } from './tree/blend-tree.ts';
export {
  AnimationNodeAdd2,
  AnimationNodeAdd3,
  AnimationNodeBlend2,
  AnimationNodeBlend3,
  AnimationNodeSub2,
} from './tree/blends.ts';
export type { Crossfade } from './tree/crossfade.ts';
export { AnimationNodeCustom, type BlendInputOptions, type NodeVisit } from './tree/custom.ts';
export type { ParameterValue } from './tree/parameter.ts';
export { AnimationNodeStateMachinePlayback, type PlaybackSignals } from './tree/state-machine/playback.ts';
export { AnimationNodeTimeScale, AnimationNodeTimeSeek } from './tree/time.ts';
export { AnimationNodeTransition, type TransitionInput } from './tree/transition.ts';
export {
  type CallbackTweener,
  type MethodTweener,
  type PropertyTweener,
  type SubtweenTweener,
  Tween,
  type Tweener,
  type TweenSignals,
  useTweens,
} from './tween/index.ts';
export { Curve, type CurvePoint } from './values/curve.ts';
export { Resource, type Value, type ValueInput } from './values/value.ts';
export { LOOP_LINEAR, LOOP_NONE, LOOP_PINGPONG, type LoopMode, wrapTime } from './values/wrap.ts';
