import {
  type AnimationNode,
  AnimationNodeAdd2,
  AnimationNodeAnimation,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendTree,
  AnimationNodeOneShot,
  AnimationNodeTimeScale,
} from 'animtree';
import { boneFilter, type SpineSkeletonData } from 'animtree/spine';

const clip = (animation: string): AnimationNode => new AnimationNodeAnimation({ animation });

/** Gait → Pace → Wave → Sneak → Blink → output. */
export function createGraph(skeleton: SpineSkeletonData): AnimationNode {
  const gait = new AnimationNodeBlendSpace1D({ sync: true });
  for (const [i, name] of ['idle', 'walk', 'run'].entries()) gait.addBlendPoint(clip(name), i / 2);
  const upperBody = { filterEnabled: true, filters: boneFilter(skeleton, 'torso') };
  const layers: [string, AnimationNode, string?][] = [
    ['Pace', new AnimationNodeTimeScale()],
    ['Wave', new AnimationNodeOneShot({ fadeinTime: 0.2, fadeoutTime: 0.3, ...upperBody }), 'wave'],
    ['Sneak', new AnimationNodeAdd2(), 'sneak'],
    [
      'Blink',
      new AnimationNodeOneShot({ mixMode: AnimationNodeOneShot.MIX_MODE_ADD, autorestart: true, autorestartDelay: 3 }),
      'blink',
    ],
  ];

  const graph = new AnimationNodeBlendTree();
  let below = 'Gait';
  graph.addNode(below, gait);
  for (const [name, node, animation] of layers) {
    graph.addNode(name, node);
    graph.connectNode(name, 0, below);
    below = name;
    if (!animation) continue;
    graph.addNode(animation, clip(animation));
    graph.connectNode(name, 1, animation);
  }
  graph.connectNode('output', 0, below);
  return graph;
}
