import { memoize } from '../base/memoize.ts';
import { Resource, type Value } from '../values/value.ts';

/** One animation of a SpriteFrames. */
export interface SpriteAnimation {
  /** Frames a second. A frame's `duration` is in those. */
  readonly speed: number;
  readonly loops: boolean;
  readonly frames: readonly { readonly texture: Resource | undefined; readonly duration: number }[];
}

function field(dictionary: Value, name: string): Value | undefined {
  return dictionary instanceof Map ? dictionary.get(name) : undefined;
}

function list(value: Value | undefined): readonly Value[] {
  return Array.isArray(value) ? value : [];
}

function readStrip(animation: Value): SpriteAnimation {
  const frames = list(field(animation, 'frames')).map((frame) => {
    // Before frames had durations, a file listed bare textures.
    const texture = field(frame, 'texture') ?? frame;
    return {
      texture: texture instanceof Resource ? texture : undefined,
      duration: Number(field(frame, 'duration') ?? 1),
    };
  });
  return { speed: Number(field(animation, 'speed') ?? 5), loops: !!field(animation, 'loop'), frames };
}

export const animationsOf: (spriteFrames: Resource) => ReadonlyMap<string, SpriteAnimation> = /* @__PURE__ */ memoize(
  (spriteFrames) =>
    new Map(list(spriteFrames.get('animations')).map((entry) => [`${field(entry, 'name')}`, readStrip(entry)])),
);
