import { animationsOf, type SpriteAnimation } from '../../../src/behaviours/sprite-frames.ts';
import { Resource, type Scene, type SceneNode } from '../../../src/index.ts';

export interface SpriteChoice {
  node: SceneNode;
  animations: ReadonlyMap<string, SpriteAnimation>;
}

/** The scene's animated sprites, with what each can play. */
export function spritesOf(scene: Scene): SpriteChoice[] {
  return scene.asset.template.nodes.flatMap((data) => {
    const frames = data.isClass('AnimatedSprite2D') && data.get('sprite_frames');
    return frames instanceof Resource ? [{ node: scene.node(data.path), animations: animationsOf(frames) }] : [];
  });
}
