import type { Extra } from '../nodes/node-class.ts';
import { aliases } from './aliases.ts';
import { animatedSprites } from './animated-sprite.ts';
import { remoteTransforms } from './remote-transform.ts';
import { timers } from './timer.ts';

/** The behaviours that every SceneView has. It loads the rest of `behaviours2d` for the assets that need them. */
export const basicBehaviours: readonly Extra[] = [aliases, remoteTransforms, animatedSprites, timers];
