import { fail } from '../base/errors.ts';
import type { Tween } from '../tween/tween.ts';
import type { SceneNode } from './scene-node.ts';

/** Nodes do not import the tweens' code, so that a bundler can leave it out. That code puts itself here as it loads. */
export const tweenFactory: { create(node: SceneNode): Tween } = {
  create: () => fail(`Tweens were left out of this bundle. Add: import { useTweens } from 'animtree'; useTweens();`),
};
