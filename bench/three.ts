/** A frame of a skinned character in three.js, up to the matrices that go to the GPU. */
import { applyWeights, parseAsset } from 'animtree';
import { convertModel, ModelBinding } from 'animtree/three';
import { AnimationMixer, type Object3D, type SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { gaitClips } from '../samples/three/mannequin/gaits.ts';
import { createMannequin } from '../samples/three/mannequin/model.ts';
import { expectAtMost, report, spread } from './suite/report.ts';
import { ratios, type Side, takeTurns, timed } from './suite/rounds.ts';

const [COPIES, FRAMES] = [100, 20];
const MOST_OF_THE_MIXERS = 0.4;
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

/** The microseconds for one character. A round's first frame finds the processor's cache emptied by the other sides. */
interface RoundCost {
  all: number;
  first: number;
}

function side(drive: Driver): Side<RoundCost> {
  const crowd = Array.from({ length: COPIES }, (_, copy) => {
    const model = clone(mannequin);
    const { skeleton } = model.getObjectByName('Body') as SkinnedMesh;
    const driver = drive(model);
    driver.update(copy / COPIES);
    return { model, skeleton, driver };
  });
  const frame = (): void => {
    for (const { driver } of crowd) driver.update(1 / 60);
    // The renderer takes these two steps, each for the whole scene.
    for (const { model } of crowd) model.updateMatrixWorld();
    for (const { skeleton } of crowd) skeleton.update();
  };
  return () => {
    const first = timed(frame, 1, COPIES)();
    return { first, all: (first + timed(frame, FRAMES - 1, COPIES)() * (FRAMES - 1)) / FRAMES };
  };
}

const costs = await takeTurns({ mixer: side(inThree), bound: side(bound(false)), fast: side(bound(true)) });
const TITLES = { all: `A frame of one among ${COPIES} characters`, first: "The rounds' first frames alone" };
for (const frames of ['all', 'first'] as const) {
  const [mixer, plain, fast] = Object.values(costs).map((rounds) => rounds.map((cost) => cost[frames]));
  const against = (ours: number[]): string => `${spread(ours, 'µs')}, ${spread(ratios(ours, mixer))} of the mixer's`;
  report(TITLES[frames], {
    "three.js's AnimationMixer": spread(mixer, 'µs'),
    ModelBinding: against(plain),
    'ModelBinding, fast': against(fast),
  });
  if (frames === 'all') expectAtMost(MOST_OF_THE_MIXERS, ratios(fast, mixer), "the fast path's share");
}
