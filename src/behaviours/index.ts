import type { Extra } from '../nodes/node-class.ts';
import { aliases } from './aliases.ts';
import { animatedSprites } from './animated-sprite.ts';
import { anchors } from './control.ts';
import { ik2d } from './ik/stack.ts';
import { pathFollow } from './path-follow.ts';
import { remoteTransforms } from './remote-transform.ts';
import { timers } from './timer.ts';

export { aliases, anchors, animatedSprites, ik2d, pathFollow, remoteTransforms, timers };

/** All that Godot's 2D nodes do by themselves, for `instantiate({ use: behaviours2d })`. A SceneView uses these. */
export const behaviours2d: readonly Extra[] = [
  aliases,
  anchors,
  pathFollow,
  ik2d,
  remoteTransforms,
  animatedSprites,
  timers,
];
