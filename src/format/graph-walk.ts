import type { GraphJson } from './graph-schema.ts';

/** A graph node, and then all that it holds. */
export function flattenGraph(graph: GraphJson): GraphJson[] {
  const children =
    'nodes' in graph ? graph.nodes : 'states' in graph ? graph.states : 'points' in graph ? graph.points : [];
  return [graph, ...children.flatMap(({ node }) => (node ? flattenGraph(node) : []))];
}
