/**
 * Times a frame of one skinned character, up to the matrices that go to the GPU:
 * `tsx --tsconfig bench/tsconfig.json bench/three.ts`, after a build.
 */
import { applyWeights, parseAsset } from 'animtree';
import { convertModel, ModelBinding } from 'animtree/three';
import { AnimationMixer, type Object3D, type SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { gaitClips } from '../samples/three/mannequin/gaits.ts';
import { createMannequin } from '../samples/three/mannequin/model.ts';

const COPIES = 100;
const WARM_ROUNDS = 20;
const ROUNDS = 100;
const FRAMES = 20;
const WEIGHTS = { walk: 0.5, run: 0.3, left: 0.2 };

type Driver = (model: Object3D) => { update(delta: number): unknown };

const mannequin = createMannequin();
const clips = gaitClips();
const asset = parseAsset(convertModel(mannequin, clips));

const inThree: Driver = (model) => {
  const mixer = new AnimationMixer(model);
  for (const [name, weight] of Object.entries(WEIGHTS)) {
    const clip = clips.find((one) => one.name === name);
    if (clip) mixer.clipAction(clip).setEffectiveWeight(weight).play();
  }
  return mixer;
};

function bound(fast: boolean): Driver {
  return (model) => {
    const scene = asset.instantiate();
    applyWeights(scene.actor(), WEIGHTS, new Set());
    return new ModelBinding(scene, model, { fast });
  };
}

/** The median, then the quartiles on either side of it. */
function spread(samples: readonly number[], digits: number): string {
  const sorted = samples.toSorted((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((part) => sorted[Math.floor(part * sorted.length)].toFixed(digits));
  return `${median} (${low} to ${high})`;
}

const drivers = { "three.js's mixer": inThree, ModelBinding: bound(false), 'ModelBinding, fast': bound(true) };
const runs = Object.entries(drivers).map(([name, drive]) => {
  const crowd = Array.from({ length: COPIES }, (_, copy) => {
    const model = clone(mannequin);
    const { skeleton } = model.getObjectByName('Body') as SkinnedMesh;
    const driver = drive(model);
    driver.update(copy / COPIES);
    return { model, skeleton, driver };
  });
  const frame = (): number => {
    const start = process.cpuUsage();
    for (const { driver } of crowd) driver.update(1 / 60);
    // The renderer takes these two steps, each for the whole scene.
    for (const { model } of crowd) model.updateMatrixWorld();
    for (const { skeleton } of crowd) skeleton.update();
    // The processor's time, unlike the clock's, leaves out whatever else the machine is doing.
    const { user, system } = process.cpuUsage(start);
    return (user + system) / COPIES;
  };
  return { name, frame, all: [] as number[], first: [] as number[] };
});

// They take turns, so that a busy machine slows them alike.
for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
  for (const { frame, all, first } of runs) {
    const times = Array.from({ length: FRAMES }, frame);
    if (round < 0) continue;
    all.push(times.reduce((sum, time) => sum + time) / FRAMES);
    first.push(times[0]);
  }
}

const TITLES = {
  all: `${ROUNDS} rounds of ${FRAMES} frames, for ${COPIES} characters: medians, with their quartiles.`,
  first: "The rounds' first frames alone, when the other drivers have emptied the processor's cache.",
};
for (const frames of ['all', 'first'] as const) {
  console.log(TITLES[frames]);
  for (const { name, [frames]: times } of runs) {
    const shares = times.map((time, round) => (100 * time) / runs[0][frames][round]);
    console.log(`  ${name.padEnd(20)} ${spread(times, 1).padEnd(20)} µs each   ${spread(shares, 0)} % of the mixer's`);
  }
}
