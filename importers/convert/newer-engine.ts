/** Everything plays as in Godot 4.6. This finds what a project of a later version would play differently there. */
import type { GraphJson } from '../../src/format/graph-schema.ts';
import { flattenGraph } from '../../src/format/graph-walk.ts';
import type { AssetJson, NodeJson } from '../../src/format/schema.ts';

function isAfter46(engine = ''): boolean {
  const [major, minor] = engine.split('.').map(Number);
  return major > 4 || (major === 4 && minor > 6);
}

function differenceOf(graph: GraphJson): string[] {
  if (!('points' in graph)) return [];
  if (graph.blendMode) return ['a discrete blend space seeks the point that it switches to'];
  const tie = 'of two blend points with equal weights, the first gives the time';
  return graph.syncMode ? [tie] : [tie, 'a neighbouring blend point advances at zero weight'];
}

/** The messages of the notes for one node. */
export function engineDifferences({ tree }: NodeJson, { engine, graphs = {} }: AssetJson): string[] {
  const graph = tree?.treeRoot === undefined ? undefined : graphs[tree.treeRoot];
  if (!graph || !isAfter46(engine)) return [];
  return flattenGraph(graph)
    .flatMap(differenceOf)
    .map((difference) => `as in Godot 4.6, and unlike ${engine}, ${difference}`);
}
