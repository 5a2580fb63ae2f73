/** Times a frame of one skinned character, up to the matrices that go to the GPU: `tsx bench/three.ts`. */
import { AnimationMixer, type Object3D, type SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { gaitClips } from '../samples/three/mannequin/gaits.ts';
import { createMannequin } from '../samples/three/mannequin/model.ts';
import { applyWeights, parseAsset } from '../src/index.ts';
import { convertModel, ModelBinding } from '../src/three/index.ts';

const [COPIES, ROUNDS] = [100, 1000];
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

const drivers = { "three.js's mixer": inThree, ModelBinding: bound(false), 'ModelBinding, fast': bound(true) };
const runs = Object.entries(drivers).map(([name, drive]) => {
  const crowd = Array.from({ length: COPIES }, () => clone(mannequin)).map((model) => {
    const { skeleton } = model.getObjectByName('Body') as SkinnedMesh;
    return { model, skeleton, driver: drive(model) };
  });
  return { name, crowd, least: Infinity };
});

// They take turns, so that a busy machine slows them alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const run of runs) {
    const start = performance.now();
    for (const { model, skeleton, driver } of run.crowd) {
      driver.update(1 / 60);
      model.updateMatrixWorld();
      skeleton.update();
    }
    run.least = Math.min(run.least, performance.now() - start);
  }
}
for (const { name, least } of runs) {
  const microseconds = (least * 1000) / COPIES;
  console.log(`${name.padEnd(20)} ${microseconds.toFixed(1)} µs   ${(runs[0].least / least).toFixed(2)} × as fast`);
}
