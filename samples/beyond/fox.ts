/** The blend kit's fox, with a tree. */
import {
  Animation,
  AnimationLibrary,
  type AnimationNode,
  AnimationNodeAnimation,
  createAsset,
  type Scene,
} from 'animtree';
import { FOX_NODES } from '../kit/fox.ts';
import { createClips, GAITS } from '../kit/gaits.ts';

export const FEET = ['left', 'right'];

/** Marks where each foot lands, and calls `step` there. */
function addFootfalls(clip: Animation): void {
  const track = clip.addTrack(Animation.TYPE_METHOD);
  clip.trackSetPath(track, '.');
  for (const [i, foot] of FEET.entries()) {
    clip.addMarker(foot, (i * clip.length) / 2);
    clip.trackInsertKey(track, (i * clip.length) / 2, { method: 'step', args: [foot] });
  }
}

const asset = createAsset([...FOX_NODES, { path: 'AnimationTree', type: 'AnimationTree' }]);
const clips = createClips();
for (const { name } of GAITS) addFootfalls(clips[name]);
const library = new AnimationLibrary(clips);

export function play(animation: string): AnimationNodeAnimation {
  return new AnimationNodeAnimation({ animation });
}

export function createFox(graph: AnimationNode): Scene {
  const scene = asset.instantiate();
  scene.tree().addAnimationLibrary('', library);
  scene.tree().treeRoot = graph;
  scene.node('.').handle('step', () => {});
  return scene;
}
