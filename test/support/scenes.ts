import {
  Animation,
  AnimationLibrary,
  type AnimationNode,
  AnimationNodeAnimation,
  AnimationNodeBlendTree,
  createAsset,
  type LoopMode,
} from '../../src/index.ts';
import { clipOf } from './clips.ts';

/** Takes `Body:x` from one number to another. */
export function ramp(from: number, to: number, length = 1, loopMode: LoopMode = 0): Animation {
  return clipOf(length, loopMode, { 'Body:x': [from, to] });
}

export function addCall(clip: Animation, path: string, time: number, method: string, ...args: number[]): Animation {
  const track = clip.addTrack(Animation.TYPE_METHOD);
  clip.trackSetPath(track, path);
  clip.trackInsertKey(track, time, { method, args });
  return clip;
}

/** Each is a second long, and the hundreds of `Body:x` tell which of them plays. */
export function ramps(): Record<'a' | 'b' | 'c', Animation> {
  return { a: ramp(0, 10), b: ramp(100, 110), c: ramp(200, 210) };
}

function sceneOf(type: string, clips: Record<string, Animation>, seed?: number) {
  const nodes = [
    { path: 'Body', type: 'Node2D', properties: { x: -1 } },
    { path: 'Mixer', type },
  ];
  const asset = createAsset(nodes, { onWarning: () => {} });
  const scene = asset.instantiate({ seed });
  const library = new AnimationLibrary(clips);
  const body = scene.node('Body');
  scene.mixers[0].addAnimationLibrary('', library);
  return { asset, scene, library, body, x: () => body.get<number>('x') };
}

export function playerScene(clips: Record<string, Animation> = ramps()) {
  const parts = sceneOf('AnimationPlayer', clips);
  return { ...parts, player: parts.scene.player() };
}

/** The tree has taken its first step, which only starts it. */
export function treeScene(graph: AnimationNode, clips: Record<string, Animation> = ramps(), seed?: number) {
  const parts = sceneOf('AnimationTree', clips, seed);
  const tree = parts.scene.tree();
  tree.treeRoot = graph;
  tree.advance(0);
  return { ...parts, tree };
}

export function leaf(animation: string): AnimationNodeAnimation {
  return new AnimationNodeAnimation({ animation });
}

/** A blend tree of one node, `Node`, with a clip of these on each input. */
export function around(node: AnimationNode, ...clips: string[]): AnimationNodeBlendTree {
  const graph = new AnimationNodeBlendTree();
  graph.addNode('Node', node);
  graph.connectNode('output', 0, 'Node');
  for (const [input, clip] of clips.entries()) {
    graph.addNode(clip, leaf(clip));
    graph.connectNode('Node', input, clip);
  }
  return graph;
}
