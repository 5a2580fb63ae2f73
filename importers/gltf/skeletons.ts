/** glTF has only skins, each a list of joints anywhere in the tree. Godot gathers these into skeletons. */
import type { GltfNode } from './document.ts';

/**
 * The bones of each skeleton, depth first. `nodes` are the file's, in its order. With `takesDescendants`, as before
 * Godot 4.5, whatever hangs from a bone becomes a bone too; without, only what lies between joints does.
 */
export function findSkeletons(nodes: GltfNode[], skins: GltfNode[][], takesDescendants: boolean): GltfNode[][] {
  const tops = new Set(skins.flatMap(commonTops));
  const joints = new Set(skins.flat());
  const aboveJoints = new Set([...joints].flatMap(ancestry));
  const order = new Map(nodes.map((node, index) => [node, index]));

  const isBone = (node: GltfNode): boolean =>
    aboveJoints.has(node) || (takesDescendants && !(node.joints && node.children.length === 0));
  const bonesFrom = (siblings: GltfNode[]): GltfNode[] =>
    siblings
      .filter(isBone)
      .sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0))
      .flatMap((node) => [node, ...bonesFrom(node.children)]);

  // Skins join where one lies within another, or where their tops are siblings.
  const byParent = new Map<GltfNode | undefined, GltfNode[]>();
  for (const top of nodes.filter((node) => tops.has(node))) {
    const above = ancestry(top).slice(0, -1);
    if (above.some((node) => tops.has(node))) continue;
    const siblings = byParent.get(top.parent) ?? [];
    siblings.push(top);
    byParent.set(top.parent, siblings);
  }
  return [...byParent.values()].map(bonesFrom);
}

/** From the root down to the node itself. */
function ancestry(node: GltfNode): GltfNode[] {
  const line: GltfNode[] = [];
  for (let step: GltfNode | undefined = node; step; step = step.parent) line.push(step);
  return line.reverse();
}

/** The lowest set of siblings that has all the joints among or below it. */
function commonTops(joints: GltfNode[]): GltfNode[] {
  const lines = joints.map(ancestry);
  for (let depth = 0; ; depth++) {
    const level = new Set(lines.map((line) => line[depth]));
    if (level.size !== 1 || lines.some((line) => line.length === depth + 1)) return [...level];
  }
}
