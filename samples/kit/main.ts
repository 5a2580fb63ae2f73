import {
  AnimationLibrary,
  AudioTrack,
  applyWeights,
  BlendClock,
  BlendSpace2D,
  type ClockedClip,
  createScene,
  OneShot,
  type WeightMap,
} from 'animtree';
import { byId, show } from '../shared/dom.ts';
import { onPress } from '../shared/keyboard.ts';
import { createStage } from '../shared/stage.ts';
import { ClipRow } from './clip-row.ts';
import { createFoxView, FOX_NODES } from './fox.ts';
import { createClips, FLINCH_SECONDS, GAITS, speedOf } from './gaits.ts';
import { GROUND, HEIGHT, Landscape, WIDTH } from './landscape.ts';
import { createSpaceView } from './space-view.ts';
import { playThud } from './thud.ts';

const FOX_X = 350;
const FOX_SCALE = 1.15;

const scene = createScene([...FOX_NODES, { path: 'AnimationPlayer', type: 'AnimationPlayer' }]);
scene.player().addAnimationLibrary('', new AnimationLibrary(createClips()));
const actor = scene.actor();
const playing = new Set<string>();

const space = new BlendSpace2D(GAITS.map(({ name, place }) => [name, place]));
const clock = new BlendClock();
const flinch = new OneShot('flinch', { length: FLINCH_SECONDS, fadeIn: 0.08, fadeOut: 0.3, bones: 'Torso' });
const gaits = GAITS.map((gait) => ({
  ...gait,
  control: actor.control(gait.name),
  steps: new AudioTrack(
    [
      [0, 'left'],
      [gait.seconds / 2, 'right'],
    ],
    { length: gait.seconds },
  ),
  row: new ClipRow(gait.name),
}));

const [speed, crouch, manual, sound] = ['speed', 'crouch', 'manual', 'sound'].map(byId<HTMLInputElement>);
const drawSpace = createSpaceView(space, speed, crouch);
const landscape = new Landscape(FOX_X);
let footsteps = 0;

function chooseWeights(): WeightMap {
  if (!manual.checked) return space.weights(speed.valueAsNumber, crouch.valueAsNumber);
  const total = gaits.reduce((sum, { row }) => sum + row.weight.value, 0) || 1;
  return Object.fromEntries(gaits.map(({ name, row }) => [name, row.weight.value / total]));
}

function animate(weights: WeightMap, delta: number): void {
  flinch.update(delta);
  applyWeights(actor, flinch.mix(weights), playing);
  const clips = gaits.map(
    ({ name, control, row }): ClockedClip => [name, control, manual.checked ? row.rate.value : 1],
  );
  clock.advance(clips, delta, { sync: manual.checked ? undefined : weights });
  scene.advance(delta);
}

/** Every gait's track keeps time, and only the heaviest is heard. */
function stepFeet(weights: WeightMap): void {
  const heaviest = gaits.reduce((a, b) => (weights[b.name] > weights[a.name] ? b : a));
  for (const { name, steps, stride } of gaits) {
    const feet = steps.advance(clock.timeOf(name));
    if (name !== heaviest.name || weights[name] === 0) continue;
    for (const foot of feet) {
      show('footsteps', `${++footsteps}`);
      landscape.puff(FOX_X + (stride / 2) * FOX_SCALE);
      if (sound.checked) playThud(foot === 'left' ? 150 : 130);
    }
  }
}

function present(weights: WeightMap, delta: number): void {
  let groundSpeed = 0;
  for (const gait of gaits) {
    const { name, row, seconds } = gait;
    groundSpeed += weights[name] * clock.rateOf(name) * speedOf(gait);
    row.weight.show(weights[name], manual.checked);
    row.rate.show(clock.rateOf(name), manual.checked);
    row.phase.value = clock.timeOf(name) / seconds;
  }
  landscape.advance(delta, groundSpeed * FOX_SCALE * delta);
  drawSpace(weights);
  show('flinch-amount', flinch.amount.toFixed(2));
}

byId('flinch').addEventListener('click', () => flinch.request());
onPress(['Space'], () => flinch.request());
for (const slider of [speed, crouch]) {
  slider.addEventListener('input', () => {
    manual.checked = false;
  });
}

const app = await createStage({ width: WIDTH, height: HEIGHT, antialias: true });
const fox = createFoxView(scene);
fox.position.set(FOX_X, GROUND);
fox.scale.set(FOX_SCALE);
app.stage.addChild(landscape, fox);
app.ticker.add(({ deltaMS }) => {
  const weights = chooseWeights();
  animate(weights, deltaMS / 1000);
  stepFeet(weights);
  present(weights, deltaMS / 1000);
});
