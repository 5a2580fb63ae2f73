import { readValue } from '../nodes/lookup.ts';
import type { SceneNode } from '../nodes/scene-node.ts';

/** The methods that expressions can call on any node. */
const METHODS = /* @__PURE__ */ new Map<string, (this: SceneNode, name?: unknown) => unknown>(
  Object.entries({
    get_parent(this: SceneNode) {
      return this.getParent();
    },
    get_node(this: SceneNode, path: unknown) {
      return this.getNodeOrNull(`${path}`);
    },
    get(this: SceneNode, member: unknown) {
      return nodeMember(this, `${member}`) ?? null;
    },
  }),
);

/** What an expression sees of a node: the bound object, the way to other nodes, then the node's properties. */
export function nodeMember(node: SceneNode, name: string): unknown {
  const { script, data } = node;
  const key = script?.keyOf(name);
  if (key !== undefined) {
    const member = script?.object?.[key];
    return typeof member === 'function' ? member.bind(script?.object) : (member ?? null);
  }
  if (name === 'owner') return data.owner ? node.instance.node(data.owner) : null;
  return METHODS.get(name) ?? readValue(node, name);
}
