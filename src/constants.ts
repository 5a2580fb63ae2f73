/**
 * The classes that have Godot's constants, as `animtree` exports them. A bundler cannot drop a class's static fields, so
 * they are added here, where only a game that names the class pays for them.
 */
import * as clip from './clip/animation.ts';
import * as mixer from './mixer/mixer.ts';
import * as player from './player/player.ts';
import * as actor from './scene/actor.ts';
import * as leaf from './tree/animation.ts';
import * as space from './tree/blend-space.ts';
import * as shot from './tree/one-shot.ts';
import * as machine from './tree/state-machine/state-machine.ts';
import * as transition from './tree/state-machine/transition.ts';
import * as tree from './tree/tree.ts';

function withConstants<Class extends object, const Constants>(base: Class, constants: Constants): Class & Constants {
  return Object.assign(base, constants);
}

const MIXER = {
  ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS: 0,
  ANIMATION_CALLBACK_MODE_PROCESS_IDLE: 1,
  ANIMATION_CALLBACK_MODE_PROCESS_MANUAL: 2,
  ANIMATION_CALLBACK_MODE_METHOD_DEFERRED: 0,
  ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE: 1,
  ANIMATION_CALLBACK_MODE_DISCRETE_DOMINANT: 0,
  ANIMATION_CALLBACK_MODE_DISCRETE_RECESSIVE: 1,
  ANIMATION_CALLBACK_MODE_DISCRETE_FORCE_CONTINUOUS: 2,
} as const;

const BLEND_SPACE = {
  BLEND_MODE_INTERPOLATED: 0,
  BLEND_MODE_DISCRETE: 1,
  BLEND_MODE_DISCRETE_CARRY: 2,
  SYNC_MODE_NONE: 0,
  SYNC_MODE_INDEPENDENT: 1,
  SYNC_MODE_CYCLIC_MUTABLE: 2,
  SYNC_MODE_CYCLIC_CONSTANT: 3,
} as const;

export type Animation = clip.Animation;
export const Animation = /* @__PURE__ */ withConstants(clip.Animation, {
  TYPE_VALUE: 0,
  TYPE_POSITION_3D: 1,
  TYPE_ROTATION_3D: 2,
  TYPE_SCALE_3D: 3,
  TYPE_BLEND_SHAPE: 4,
  TYPE_METHOD: 5,
  TYPE_BEZIER: 6,
  TYPE_AUDIO: 7,
  TYPE_ANIMATION: 8,
  INTERPOLATION_NEAREST: 0,
  INTERPOLATION_LINEAR: 1,
  INTERPOLATION_CUBIC: 2,
  INTERPOLATION_LINEAR_ANGLE: 3,
  INTERPOLATION_CUBIC_ANGLE: 4,
  UPDATE_CONTINUOUS: 0,
  UPDATE_DISCRETE: 1,
  UPDATE_CAPTURE: 2,
  LOOP_NONE: 0,
  LOOP_LINEAR: 1,
  LOOP_PINGPONG: 2,
  FIND_MODE_NEAREST: 0,
  FIND_MODE_APPROX: 1,
  FIND_MODE_EXACT: 2,
});

export type AnimationMixer = mixer.AnimationMixer;
export const AnimationMixer = /* @__PURE__ */ withConstants(mixer.AnimationMixer, MIXER);

export type AnimationPlayer = player.AnimationPlayer;
export const AnimationPlayer = /* @__PURE__ */ withConstants(player.AnimationPlayer, MIXER);

export type AnimationTree = tree.AnimationTree;
export const AnimationTree = /* @__PURE__ */ withConstants(tree.AnimationTree, MIXER);

export type SceneActor = actor.SceneActor;
export const SceneActor = /* @__PURE__ */ withConstants(actor.SceneActor, MIXER);

export type AnimationNodeAnimation = leaf.AnimationNodeAnimation;
export const AnimationNodeAnimation = /* @__PURE__ */ withConstants(leaf.AnimationNodeAnimation, {
  PLAY_MODE_FORWARD: 0,
  PLAY_MODE_BACKWARD: 1,
});

export type AnimationNodeBlendSpace1D = space.AnimationNodeBlendSpace1D;
export const AnimationNodeBlendSpace1D = /* @__PURE__ */ withConstants(space.AnimationNodeBlendSpace1D, BLEND_SPACE);

export type AnimationNodeBlendSpace2D = space.AnimationNodeBlendSpace2D;
export const AnimationNodeBlendSpace2D = /* @__PURE__ */ withConstants(space.AnimationNodeBlendSpace2D, BLEND_SPACE);

export type AnimationNodeOneShot = shot.AnimationNodeOneShot;
export const AnimationNodeOneShot = /* @__PURE__ */ withConstants(shot.AnimationNodeOneShot, {
  ONE_SHOT_REQUEST_NONE: 0,
  ONE_SHOT_REQUEST_FIRE: 1,
  ONE_SHOT_REQUEST_ABORT: 2,
  ONE_SHOT_REQUEST_FADE_OUT: 3,
  MIX_MODE_BLEND: 0,
  MIX_MODE_ADD: 1,
});

export type AnimationNodeStateMachine = machine.AnimationNodeStateMachine;
export const AnimationNodeStateMachine = /* @__PURE__ */ withConstants(machine.AnimationNodeStateMachine, {
  STATE_MACHINE_TYPE_ROOT: 0,
  STATE_MACHINE_TYPE_NESTED: 1,
  STATE_MACHINE_TYPE_GROUPED: 2,
});

export type AnimationNodeStateMachineTransition = transition.AnimationNodeStateMachineTransition;
export const AnimationNodeStateMachineTransition = /* @__PURE__ */ withConstants(
  transition.AnimationNodeStateMachineTransition,
  {
    SWITCH_MODE_IMMEDIATE: 0,
    SWITCH_MODE_SYNC: 1,
    SWITCH_MODE_AT_END: 2,
    ADVANCE_MODE_DISABLED: 0,
    ADVANCE_MODE_ENABLED: 1,
    ADVANCE_MODE_AUTO: 2,
  },
);
