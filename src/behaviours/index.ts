import type { Extra } from '../nodes/node-class.ts';
import { aliases } from './aliases.ts';
import { animatedSprites } from './animated-sprite.ts';
import { basicBehaviours } from './basic.ts';
import * as control from './control.ts';
import * as stack from './ik/stack.ts';
import * as path from './path-follow.ts';
import { remoteTransforms } from './remote-transform.ts';
import { timers } from './timer.ts';

export { aliases, animatedSprites, remoteTransforms, timers };

// A SceneView imports these when an asset needs them. Were they exported straight from their own files, esbuild would
// load them with every game that imports anything from `animtree`.
/** Keeps each Control's anchors, offsets, position and size in step. */
export const anchors: Extra = control.anchors;
/** Moves each PathFollow2D along its Path2D. */
export const pathFollow: Extra = path.pathFollow;
/** Runs each Skeleton2D's modification stack: TwoBoneIK, LookAt, CCDIK and FABRIK. */
export const ik2d: Extra = stack.ik2d;

/** All that Godot's 2D nodes do by themselves, for `instantiate({ use: behaviours2d })`. A SceneView uses these. */
export const behaviours2d: readonly Extra[] = [...basicBehaviours, anchors, pathFollow, ik2d];
