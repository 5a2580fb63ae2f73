/** From a property's path, such as `material:shader_parameter/glow`, to where the scene keeps it. */
import { UnknownNameError } from '../base/errors.ts';
import type { ObjectData } from '../values/value.ts';
import { read } from './accessors.ts';
import type { Property } from './layout.ts';
import type { SceneNode } from './scene-node.ts';

function takesAnyProperty(object: ObjectData): boolean {
  return !object.engineClass || !!(object.get('script') ?? object.get('shader'));
}

/** With `declares`, a script's or a shader's variable is taken on trust: files omit those that have their default. */
export function findProperty(
  node: SceneNode,
  path: string,
  declares = false,
  start: ObjectData = node.data,
): Property | undefined {
  const { data, instance } = node;
  const known = start === data && node.found?.get(path);
  if (known) return known;
  const { store } = instance;
  const { layout } = store;
  const [owner, names] = layout.owner(start, path.split(':'), (from, name) => store.peek(from, name));
  if (owner.get(names[0]) === undefined && !layout.find(owner, names[0])) {
    const accessor = owner === data ? instance.classes.property(data, names[0]) : undefined;
    const self = accessor && node.stateOf(accessor.nodeClass);
    // The class's first answer gives the slot its shape.
    if (self !== undefined) layout.slot(owner, names[0], accessor?.of ? 0 : accessor?.get?.(self));
    else if (!(declares && takesAnyProperty(owner))) return undefined;
  }
  const property = layout.property(owner, names);
  store.grow();
  // A path through a resource is followed anew each time, since the resource may be swapped.
  if (property && owner === data) node.found = (node.found ?? new Map()).set(path, property);
  return property;
}

export function unknownProperty({ data, instance }: SceneNode, path: string): UnknownNameError {
  const known = [...data.properties.keys(), ...(data.engineClass?.defaults.keys() ?? [])];
  return new UnknownNameError(`property of "${data.path}" named`, path, [
    ...known,
    ...instance.store.layout.names(data),
  ]);
}

/** A property that is about to be written or watched: the node's, or that of one of the scene's resources. */
export function locate(node: SceneNode, path: string, start?: ObjectData): Property {
  const property = findProperty(node, path, true, start);
  if (!property) throw unknownProperty(node, path);
  return property;
}

/** `undefined` where the node has no such property. */
export function readValue(node: SceneNode, path: string): unknown {
  const own = node.driver?.readProperty(path);
  if (own !== undefined) return own;
  const property = findProperty(node, path);
  return property && read(node.instance, property);
}
