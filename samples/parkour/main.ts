import { parseAsset, RootMotionSampler, SmoothedPosition } from 'animtree';
import { convertModel, ModelBinding } from 'animtree/three';
import { byId, element, show } from '../shared/dom.ts';
import { heldDirection } from '../shared/keyboard.ts';
import { gaitClips } from '../three/mannequin/gaits.ts';
import { createMannequin } from '../three/mannequin/model.ts';
import { Viewer } from '../three/viewer.ts';
import { AnimationController } from './animation.ts';
import { parkourClips } from './clips.ts';
import { Course } from './course.ts';
import { MovementController, ROOT } from './movement.ts';
import { plot } from './plot.ts';
import { STATES } from './states.ts';

/** A longer frame is taken in several steps, so that no obstacle is noticed too late. */
const LONGEST_STEP = 1 / 60;
const LANDINGS_SHOWN = 6;

const input = (id: string): HTMLInputElement => byId(id);

const model = createMannequin();
const asset = parseAsset(convertModel(model, [...gaitClips(), ...parkourClips()], { loop: ['idle', 'run', 'fall'] }));
const scene = asset.instantiate();
const binding = new ModelBinding(scene, model);
const course = new Course();
const animation = new AnimationController(scene);
const movement = new MovementController(scene, course.boxes, {
  fitted: plotMove,
  vaulted({ length }, beyond) {
    const list = byId('landings');
    list.append(element('li', {}, `${length.toFixed(2)} m box: ${beyond.toFixed(2)} m beyond`));
    if (list.children.length > LANDINGS_SHOWN) list.firstChild?.remove();
  },
});
const focus = new SmoothedPosition([0, 0, 0], { lag: [0, 0.25, 0.15] });
// Edits belong to one character, so a second copy still has the curves as they were made.
const authored = new RootMotionSampler(asset.instantiate(), ROOT);

function plotMove(move: 'vault' | 'climb'): void {
  plot(`${move}-plot`, STATES[move].clips, move === 'vault' ? 2 : 1, authored, movement.motion);
}

/** The body, and the rise that is still in the pose. */
function feet(): number[] {
  const { x, y, z } = movement.position;
  return [x, y + scene.node('Skeleton3D').get<number>('bones/0/position:y'), z];
}

function restart(): void {
  course.build(input('length').valueAsNumber, input('height').valueAsNumber);
  movement.restart();
  focus.reset([0, 0, 0]);
}

function step(delta: number): void {
  movement.update(delta, input('auto').checked || heldDirection()[0] > 0);
  animation.update(delta, movement.state, movement.clip, movement.motion.timeOf(movement.clip));
  scene.advance(delta);
  focus.follow(feet(), delta);
  if (movement.position.z > course.end) restart();
}

input('length').oninput = input('height').oninput = restart;
restart();
plotMove('vault');
plotMove('climb');

const viewer = new Viewer();
viewer.world.add(model, course.view);
viewer.run((frame) => {
  const seconds = frame * input('speed').valueAsNumber;
  const steps = Math.ceil(seconds / LONGEST_STEP);
  for (let i = 0; i < steps; i++) step(seconds / steps);
  binding.apply();
  model.position.copy(movement.position);
  const [x, y, z] = input('smooth').checked ? focus.position : feet();
  viewer.look([x, y * 0.8 + 1.15, z + 1.2], [-7.6, 1.6, -2.2]);
  show('state', movement.state);
  show('clip', movement.clip);
});
