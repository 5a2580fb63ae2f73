/** Tells the kinds of thing apart that a tween can be pointed at. */

import { fail } from '../base/errors.ts';
import { locate } from '../nodes/lookup.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { Resource, type Value } from '../values/value.ts';
import { mixerProperty, NodeProperty, resourceProperty } from './node-property.ts';
import { ObjectField } from './object-field.ts';
import { typeNameOf } from './property-types.ts';
import type { TweenTarget } from './target.ts';

interface FoundTarget {
  readonly target: TweenTarget;
  /** Godot's name for the property's type, where its value does not tell. */
  readonly typeName?: string | undefined;
}

/** Goes by shape, so that a game with only the kit and tweens does not bundle the scene's classes. */
function isNode(object: object | undefined): object is SceneNode {
  return typeof (object as SceneNode | undefined)?.getStored === 'function' && 'instance' in (object as object);
}

function typed(target: NodeProperty): FoundTarget {
  return { target, typeName: typeNameOf(target.name, target.get()) };
}

/** `bound` is the tween's own node, which says in which scene a resource is meant. */
export function findTarget(object: object, path: string, bound: SceneNode | undefined): FoundTarget {
  if (typeof object !== 'object' || !object) fail(`There is no object to tween "${path}" of.`);
  if (object instanceof Resource) return typed(resourceProperty(bound, object, path));
  const { node: owner } = object as { node?: object };
  const node = isNode(object) ? object : isNode(owner) && owner.driver === object ? owner : undefined;
  if (!node) return { target: new ObjectField(object, path) };
  if (node.driver?.readProperty(path) !== undefined) return { target: mixerProperty(node, path) };
  return typed(new NodeProperty(node, () => locate(node, path)));
}

export function functionTarget(method: (value: Value) => unknown): TweenTarget {
  return {
    isGone: false,
    get: () => null,
    set: (value) => method(value),
    setNumbers({ values, length }) {
      if (length === 1) method(values[0]);
      return length === 1;
    },
  };
}
