import { applyWeights, BlendClock, BlendSpace2D, layered, parseAsset, SmoothedPosition } from 'animtree';
import { convertModel, ModelBinding } from 'animtree/three';
import { byId, show } from '../shared/dom.ts';
import { heldDirection, isHeld } from '../shared/keyboard.ts';
import { gestureClips } from './gestures.ts';
import { gaitClips } from './mannequin/gaits.ts';
import { createMannequin } from './mannequin/model.ts';
import { Pad } from './pad.ts';
import { Viewer } from './viewer.ts';

// A game would have these two from GLTFLoader or FBXLoader.
const model = createMannequin();
const clips = [...gaitClips(), ...gestureClips()];

const scene = parseAsset(convertModel(model, clips)).instantiate();
const binding = new ModelBinding(scene, model, { fast: true });
const actor = scene.actor();
actor.rootMotionTrack = 'Skeleton3D:root';

const POINTS = [
  ['idle', [0, 0]],
  ['walk', [0, 0.45]],
  ['run', [0, 1]],
  ['back', [0, -1]],
  ['left', [-1, 0]],
  ['right', [1, 0]],
] as const;
const locomotion = new BlendSpace2D(POINTS);
const clock = new BlendClock();
const playing = new Set<string>();

const pad = new Pad(POINTS, [0, 0.45]);
const blendPosition = new SmoothedPosition(pad.target);
const amount = (id: string): number => byId<HTMLInputElement>(id).valueAsNumber;

function steer(delta: number): readonly number[] {
  const [x, y] = heldDirection();
  const forward = y < 0 && !isHeld('ShiftLeft', 'ShiftRight') ? 0.45 : -y;
  return blendPosition.follow(x || y ? [x, forward] : pad.target, delta);
}

function animate(delta: number): void {
  const [x, y] = steer(delta);
  const legs = locomotion.weights(x, y);
  // The gaits differ in length, so one clock keeps their footfalls together.
  const { idle: _, ...gaits } = legs;
  clock.advance(
    Object.keys(gaits).map((clip) => [clip, actor.control(clip)]),
    delta,
    { sync: gaits },
  );
  const body = layered(legs, { wave: 1 }, amount('wave'), { bones: { spine: 0.4, chest: 1 } });
  applyWeights(actor, layered(body, { smile: 1 }, amount('smile'), { additive: true }), playing);
  binding.update(delta);
  pad.show([x, y], legs);
}

const viewer = new Viewer();
viewer.world.add(model);
viewer.run((delta) => {
  animate(delta);
  const [x, , z] = actor.getRootMotionPosition();
  model.translateX(x).translateZ(z);
  viewer.look([model.position.x, 1, model.position.z], [-2.2, 0.6, 3.9]);
  if (delta > 0) show('speed', `${(Math.hypot(x, z) / delta).toFixed(1)} m/s`);
  show('playing', [...playing].join(', '));
});
