/** Godot's getters of SpriteFrames and textures. A `Resource` is only data, so that a game that asks nothing pays nothing. */

import { fail, UnknownNameError } from '../base/errors.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { Resource } from '../values/value.ts';
import { animationsOf, type SpriteAnimation } from './sprite-frames.ts';
import { textureSize } from './texture-size.ts';

/** A texture as one copy of a scene has it: a track may have changed an atlas's region. */
export class Texture2D {
  /** What a node's `texture` is set to. */
  readonly resource: Resource;
  readonly #node: SceneNode;

  /** @internal */
  constructor(node: SceneNode, resource: Resource) {
    this.resource = resource;
    this.#node = node;
  }

  getSize(): [number, number] {
    const [width, height] = textureSize(new Float64Array(2), propertiesOf(this.#node.instance), this.resource);
    return [width, height];
  }

  getWidth(): number {
    return this.getSize()[0];
  }

  getHeight(): number {
    return this.getSize()[1];
  }
}

export class SpriteFrames {
  readonly resource: Resource;
  readonly #node: SceneNode;

  /** @internal */
  constructor(node: SceneNode, resource: Resource) {
    this.resource = resource;
    this.#node = node;
  }

  /** In alphabetical order. */
  getAnimationNames(): string[] {
    return [...animationsOf(this.resource).keys()].sort();
  }

  hasAnimation(name: string): boolean {
    return animationsOf(this.resource).has(name);
  }

  getAnimationLoop(name: string): boolean {
    return this.#animation(name).loops;
  }

  /** In frames a second. */
  getAnimationSpeed(name: string): number {
    return this.#animation(name).speed;
  }

  getFrameCount(name: string): number {
    return this.#animation(name).frames.length;
  }

  /** As a multiple of one frame's time. A frame that does not exist gives 1. */
  getFrameDuration(name: string, index: number): number {
    return this.#animation(name).frames[index]?.duration ?? 1;
  }

  getFrameTexture(name: string, index: number): Texture2D | null {
    const texture = this.#animation(name).frames[index]?.texture;
    return texture ? new Texture2D(this.#node, texture) : null;
  }

  #animation(name: string): SpriteAnimation {
    const animations = animationsOf(this.resource);
    const animation = animations.get(name);
    if (!animation) throw new UnknownNameError('animation', name, animations.keys());
    return animation;
  }
}

/** `$Sprite.texture` in GDScript. It is `null` where the node has none. */
export function textureOf(node: SceneNode, property = 'texture'): Texture2D | null {
  const resource = node.get(property);
  return resource instanceof Resource ? new Texture2D(node, resource) : null;
}

/** `$Sprite.sprite_frames` in GDScript. */
export function spriteFramesOf(node: SceneNode): SpriteFrames {
  const resource = node.get('sprite_frames');
  return resource instanceof Resource ? new SpriteFrames(node, resource) : fail(`"${node.path}" has no SpriteFrames.`);
}
