import { AnimationNodeAnimation, AnimationNodeBlendTree } from '../../src/index.ts';

/** One node, named Mix, with a clip on each input. */
export function graphOf(node, ...clips: string[]) {
  const graph = new AnimationNodeBlendTree();
  graph.addNode('Mix', node);
  for (const [input, animation] of clips.entries()) {
    graph.addNode(animation, new AnimationNodeAnimation({ animation }));
    graph.connectNode('Mix', input, animation);
  }
  graph.connectNode('output', 0, 'Mix');
  return graph;
}
