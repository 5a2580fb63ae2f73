import { fail, UnknownNameError } from '../base/errors.ts';
import { animationsOf } from '../behaviours/sprite-frames.ts';
import { Animation } from '../clip/animation.ts';
import { AnimationLibrary } from '../clip/library.ts';
import { DISCRETE, UNBLENDED, VALUE } from '../clip/track-data.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { Resource, type Value } from '../values/value.ts';
import { LOOP_LINEAR, LOOP_NONE, type LoopMode } from '../values/wrap.ts';

/** `tracks` has a value for each frame, by path. */
function flipbook(durations: readonly number[], loopMode: LoopMode, tracks: [string, readonly Value[]][]): Animation {
  const clip = new Animation({ length: durations.reduce((sum, seconds) => sum + seconds, 0), loopMode });
  for (const [path, values] of tracks) {
    const track = clip.addTrack(VALUE);
    clip.trackSetPath(track, path);
    // A cross-fade shows one clip's frame, and not the average of two numbers.
    clip.valueTrackSetType(track, UNBLENDED);
    clip.valueTrackSetUpdateMode(track, DISCRETE);
    let time = 0;
    for (const [i, value] of values.entries()) {
      clip.trackInsertKey(track, time, value);
      time += durations[i];
    }
  }
  return clip;
}

/**
 * An AnimatedSprite2D's animations as clips, which key its `animation` and `frame`. `path` leads to the sprite from the
 * mixer's root node, which is most often the scene's.
 *
 *     tree.addAnimationLibrary('frames', spriteFramesLibrary(scene.node('Sprite')));
 */
export function spriteFramesLibrary(sprite: SceneNode, path: string = sprite.path): AnimationLibrary {
  const frames = sprite.has('sprite_frames') && sprite.get('sprite_frames');
  if (!(frames instanceof Resource)) fail(`"${sprite.path}" has no SpriteFrames.`);
  const library = new AnimationLibrary();
  for (const [name, strip] of animationsOf(frames)) {
    // At no speed, a sprite stays on its first frame.
    const shown = strip.speed > 0 ? strip.frames : strip.frames.slice(0, 1);
    const durations = shown.map(({ duration }) => duration / (strip.speed > 0 ? strip.speed : 1));
    const tracks: [string, Value[]][] = [
      [`${path}:animation`, durations.map(() => name)],
      [`${path}:frame`, [...durations.keys()]],
    ];
    library.addAnimation(name, flipbook(durations, strip.loops ? LOOP_LINEAR : LOOP_NONE, tracks));
  }
  return library;
}

export interface SheetOptions {
  /** Frames a second. The default is 12. */
  fps?: number;
  /** The animations that play once. The others loop. */
  once?: readonly string[];
}

/**
 * A sprite sheet's animations as clips, which write each frame's name to the property at `path`.
 *
 *     tree.addAnimationLibrary('', sheetLibrary('Body:frame_name', sheet.data.animations));
 *     scene.node('Body').watch<string>('frame_name', (name) => { sprite.texture = sheet.textures[name]; });
 */
export function sheetLibrary(
  path: string,
  animations: Readonly<Record<string, readonly Value[]>>,
  { fps = 12, once = [] }: SheetOptions = {},
): AnimationLibrary {
  if (!(fps > 0 && fps < Infinity)) fail(`fps must be above 0, not ${fps}.`);
  const library = new AnimationLibrary();
  for (const [name, frames] of Object.entries(animations)) {
    const durations = frames.map(() => 1 / fps);
    library.addAnimation(name, flipbook(durations, once.includes(name) ? LOOP_NONE : LOOP_LINEAR, [[path, frames]]));
  }
  for (const name of once) {
    if (!library.hasAnimation(name)) throw new UnknownNameError('animation', name, library.getAnimationList());
  }
  return library;
}
