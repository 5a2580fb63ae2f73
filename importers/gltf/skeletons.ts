/** glTF has only skins, each a list of joints anywhere in the tree. Godot gathers these into skeletons. */
import type { Node, Skin } from '@gltf-transform/core';

/**
 * The bones of each skeleton, depth first. `nodes` are the file's, in its order. With `takesDescendants`, as before
 * Godot 4.5, whatever hangs from a bone becomes a bone too; without, only what lies between joints does.
 */
export function findSkeletons(nodes: Node[], skins: Node[][], takesDescendants: boolean): Node[][] {
  const tops = new Set(skins.flatMap(commonTops));
  const joints = new Set(skins.flat());
  const aboveJoints = new Set([...joints].flatMap(ancestry));
  const order = new Map(nodes.map((node, index) => [node, index]));

  const isBone = (node: Node): boolean =>
    aboveJoints.has(node) || (takesDescendants && !(skinOf(node) && node.listChildren().length === 0));
  const bonesFrom = (siblings: Node[]): Node[] =>
    siblings
      .filter(isBone)
      .sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0))
      .flatMap((node) => [node, ...bonesFrom(node.listChildren())]);

  // Skins join where one lies within another, or where their tops are siblings.
  const byParent = new Map<Node | null, Node[]>();
  for (const top of nodes.filter((node) => tops.has(node))) {
    const above = ancestry(top).slice(0, -1);
    if (above.some((node) => tops.has(node))) continue;
    const siblings = byParent.get(top.getParentNode()) ?? [];
    siblings.push(top);
    byParent.set(top.getParentNode(), siblings);
  }
  return [...byParent.values()].map(bonesFrom);
}

/** The skin of a node that is a skinned mesh. */
export function skinOf(node: Node): Skin | null {
  return node.getMesh() && node.getSkin();
}

/** From the root down to the node itself. */
function ancestry(node: Node): Node[] {
  const line: Node[] = [];
  for (let step: Node | null = node; step; step = step.getParentNode()) line.push(step);
  return line.reverse();
}

/** The lowest set of siblings that has all the joints among or below it. */
function commonTops(joints: Node[]): Node[] {
  const lines = joints.map(ancestry);
  for (let depth = 0; ; depth++) {
    const level = new Set(lines.map((line) => line[depth]));
    if (level.size !== 1 || lines.some((line) => line.length === depth + 1)) return [...level];
  }
}
