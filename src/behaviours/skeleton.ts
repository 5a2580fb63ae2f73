import { memoize } from '../base/memoize.ts';
import type { NodeData } from '../nodes/node-data.ts';

function bonesUnder(node: NodeData): NodeData[] {
  return [...node.children.values()].flatMap((child) => (child.isClass('Bone2D') ? [child, ...bonesUnder(child)] : []));
}

/** A Skeleton2D's bones, in the order of their indices. Parents come first. */
export const bonesOf: (skeleton: NodeData) => readonly NodeData[] = /* @__PURE__ */ memoize(bonesUnder);
