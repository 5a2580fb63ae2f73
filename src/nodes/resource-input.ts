import { fail, UnknownNameError } from '../base/errors.ts';
import type { Value } from '../values/value.ts';
import type { Property } from './layout.ts';
import type { SceneNode } from './scene-node.ts';

/**
 * Where the engine takes a resource, text is the path of one of the asset's. An object of the game's, which has become a
 * Map by now, would leave the node blank with no word of why.
 */
export function resolveResource({ scene, path }: SceneNode, { slot: { owner, name } }: Property, value: Value): Value {
  const isForeign = value instanceof Map;
  if (!(isForeign || typeof value === 'string') || owner.engineClass?.defaults.get(name) !== null) return value;
  if (isForeign) fail(`"${path}:${name}" takes a resource or its path. For a Pixi texture, use textureResource().`);
  const { resources } = scene.asset;
  if (!resources.has(value)) throw new UnknownNameError('resource', value, [...resources.keys()]);
  return resources.get(value) as Value;
}
