import { memoize } from '../base/memoize.ts';
import { compareInTree } from './hierarchy.ts';
import type { SceneInstance } from './instance.ts';
import type { NodeData } from './node-data.ts';
import type { SceneNode } from './scene-node.ts';
import type { SceneTemplate } from './template.ts';

const groupedNodes = /* @__PURE__ */ memoize(({ nodes }: SceneTemplate) =>
  nodes.filter((node) => node.groups.length > 0),
);

export function groupsOf(instance: SceneInstance, node: NodeData): readonly string[] {
  return instance.groups?.get(node) ?? node.groups;
}

export function setGroups({ instance, data }: SceneNode, groups: readonly string[]): void {
  instance.groups = new Map(instance.groups).set(data, groups);
}

/** The members of a group in a whole tree, in tree order. */
export function nodesInGroup(instances: readonly SceneInstance[], group: string): SceneNode[] {
  const members = instances.flatMap((instance) =>
    [...new Set([...groupedNodes(instance.template), ...(instance.groups?.keys() ?? [])])]
      .filter((node) => groupsOf(instance, node).includes(group) && !instance.isFreed(node))
      .map((node) => instance.node(node)),
  );
  return members.sort(compareInTree);
}
