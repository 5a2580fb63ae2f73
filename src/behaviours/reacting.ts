import type { Accessor } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { sameValue } from '../values/value.ts';

/** Setters that store a value, and then call `changed` if it was new. */
export function reacting<Self extends SceneNode | { node: SceneNode }>(
  names: readonly string[],
  changed: (self: Self, node: SceneNode) => void,
): Record<string, Accessor<Self>> {
  const accessor = (name: string): Accessor<Self> => ({
    set(self, value) {
      const node = 'node' in self ? self.node : (self as SceneNode);
      if (sameValue(node.getStored(name), value)) return;
      node.setStored(name, value);
      changed(self, node);
    },
  });
  return Object.fromEntries(names.map((name) => [name, accessor(name)]));
}
