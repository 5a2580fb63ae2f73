import { memoize } from '../base/memoize.ts';
import type { ActorTrack } from '../kit/actor.ts';
import type { Program } from '../mixer/program.ts';
import type { Target } from '../mixer/targets.ts';
import type { NodeData } from '../nodes/node-data.ts';

/** A program's targets, as the filters of layers see them. Each is a group of its own. */
interface Listing {
  readonly tracks: readonly ActorTrack[];
  readonly groups: Uint16Array;
}

/** A node answers both to its name and to its path. */
function lineageOf({ node, path }: Target): string[] {
  const { bones } = node;
  const names = new Set<string>();
  for (let bone = bones[node.findBone(path.split(':')[1])]; bone && !names.has(bone.name); bone = bones[bone.parent]) {
    names.add(bone.name);
  }
  for (let above: NodeData | undefined = node; above; above = above.parent) names.add(above.name).add(above.path);
  return [...names];
}

function list({ targets }: Program): Listing {
  return {
    tracks: targets.all.map((target) => ({ path: target.path, lineage: lineageOf(target) })),
    groups: Uint16Array.from(targets.all.keys()),
  };
}

export const tracksIn: (program: Program) => Listing = /* @__PURE__ */ memoize(list);
