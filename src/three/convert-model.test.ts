import { readFileSync } from 'node:fs';
import {
  AnimationClip,
  AnimationMixer,
  AnimationUtils,
  BooleanKeyframeTrack,
  ColorKeyframeTrack,
  Group,
  InterpolateSmooth,
  LoopOnce,
  Object3D,
  VectorKeyframeTrack,
} from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { describe, expect, it } from 'vitest';
import { gestureClips } from '../../samples/three/gestures.ts';
import { gaitClips } from '../../samples/three/mannequin/gaits.ts';
import { createMannequin } from '../../samples/three/mannequin/model.ts';
import { fixturePath } from '../../test/support/projects.ts';
import { loadRig, worldMatrices } from '../../test/support/three.ts';
import { near } from '../../test/support/weights.ts';
import {
  AnimationNodeAnimation,
  AnimationNodeBlendSpace1D,
  applyWeights,
  layered,
  parseAsset,
  RootMotionSampler,
} from '../index.ts';
import { convertClips, convertModel, ModelBinding } from './index.ts';

function bind(model, clips, options = {}) {
  const json = JSON.parse(JSON.stringify(convertModel(model, clips, options)));
  return new ModelBinding(parseAsset(json).instantiate(), model, options);
}

function poseInThree(model, clip, time) {
  const mixer = new AnimationMixer(model);
  mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  mixer.update(time);
  return model;
}

const named = (name, ...children) =>
  children.reduce((object, child) => object.add(child), Object.assign(new Object3D(), { name }));

describe.each([false, true])('with fast set to %s', (fast) => {
  it("poses a glTF file as three.js's own mixer does: splines, steps, morphs and twice-used names", async () => {
    for (const index of [0, 1, 2]) {
      const [ours, theirs] = [await loadRig(), await loadRig()];
      const binding = bind(ours.scene, ours.animations, { fast, loop: false });
      binding.scene.player().play(ours.animations[index].name);
      binding.update(0);
      binding.update(0.45);
      poseInThree(theirs.scene, theirs.animations[index], 0.45);
      const morphs = ({ scene }) =>
        scene.getObjectsByProperty('isMesh', true).flatMap((mesh) => mesh.morphTargetInfluences ?? []);
      expect(worldMatrices(ours.scene)).toEqual(near(worldMatrices(theirs.scene), 3));
      expect([morphs(ours), binding.unbound]).toEqual([near(morphs(theirs)), []]);
    }
  });

  it('plays an FBX clip like the clip that it was exported from, with its root motion', () => {
    const model = new FBXLoader().parse(new Uint8Array(readFileSync(fixturePath('three/mannequin.fbx'))).buffer, '');
    const run = gaitClips().find(({ name }) => name === 'run');
    // Assimp writes milliseconds as seconds.
    for (const track of model.animations[0].tracks) track.scale(run.duration / model.animations[0].duration);
    model.animations[0].resetDuration();
    const binding = bind(model, undefined, { fast });
    const motion = new RootMotionSampler(binding.scene, 'Skeleton3D:root', { detach: false });
    expect(motion.advance('run', 0.3).position).toEqual(near([0, 0, 3.6 * 0.3], 2));
    binding.apply();
    const original = poseInThree(createMannequin(), run, 0.3);
    for (const bone of ['footL', 'footR', 'handL', 'head']) {
      const [ours, theirs] = [model, original].map((one) =>
        one.getObjectByName(bone).getWorldPosition(one.position.clone()),
      );
      expect(ours.distanceTo(theirs)).toBeLessThan(0.01);
    }
  });
});

describe('a converted model', () => {
  it('gets the tree, with root motion blended by weight', () => {
    const { scene, model } = bind(createMannequin(), gaitClips());
    const space = new AnimationNodeBlendSpace1D();
    for (const [i, animation] of ['walk', 'run'].entries())
      space.addBlendPoint(new AnimationNodeAnimation({ animation }), i);
    const tree = Object.assign(scene.tree(), { treeRoot: space, active: true, rootMotionTrack: 'Skeleton3D:root' });
    tree.set('parameters/blend_position', 0.25);
    for (const delta of [0, 0.5]) scene.advance(delta);
    expect(tree.getRootMotionPosition()).toEqual(near([0, 0, (0.75 * 1.15 + 0.25 * 3.6) * 0.5]));
    expect(model.getObjectByName('root').position.z).toBe(0);
  });

  it('gets the kit, and takes more clips later', () => {
    const model = createMannequin();
    const binding = bind(model, gaitClips());
    binding.scene.player().addAnimationLibrary('more', convertClips(model, gestureClips()));
    const waving = layered({ walk: 1 }, { 'more/wave': 1 }, 1, { bones: 'chest' });
    applyWeights(binding.scene.actor(), layered(waving, { 'more/smile': 1 }, 0.5, { additive: true }), new Set());
    binding.update(0.2);
    const turn = (of, bone) => of.getObjectByName(bone).rotation.toArray().slice(0, 3);
    expect(turn(model, 'armR')).toEqual(near(turn(poseInThree(createMannequin(), gestureClips()[0], 0.2), 'armR')));
    expect(turn(model, 'shinL')).toEqual(near(turn(poseInThree(createMannequin(), gaitClips()[1], 0.2), 'shinL')));
    expect(model.getObjectByName('Face').morphTargetInfluences).toEqual([0.5, 0]);
  });

  it('blends a plain object from its own rest, hides it, and leaves the others to the game', () => {
    const [door, lamp] = [named('Door'), named('Lamp')];
    door.position.set(10, 0, 0);
    const tracks = [
      new VectorKeyframeTrack('Door.position', [0, 1], [10, 0, 0, 10, 4, 0], InterpolateSmooth),
      new BooleanKeyframeTrack('Door.visible', [0, 0.4], [true, false]),
    ];
    const binding = bind(new Group().add(named('Frame', door), lamp), { open: new AnimationClip('', 1, tracks) });
    lamp.position.x = 3;
    applyWeights(binding.scene.actor(), { open: 0.5 }, new Set());
    binding.update(0.5);
    expect([...door.position, door.visible, lamp.position.x]).toEqual([...near([10, 1, 0]), false, 3]);
  });

  it('reports what it leaves out, and refuses what it cannot tell apart', () => {
    const model = new Group().add(named('Door'));
    const clip = new AnimationClip('glow', 1, [
      new ColorKeyframeTrack('Door.material.color', [0], [1, 0, 0]),
      new VectorKeyframeTrack('Lid.position', [0], [0, 0, 0]),
      new VectorKeyframeTrack('Door.scale', [0], [Number.NaN, 0, 0]),
    ]);
    const warnings = [];
    convertModel(model, [clip], { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([
      'The track "Door.material.color" of "glow" is left out: only whole transforms, morph targets and visibility are converted.',
      'The track "Lid.position" of "glow" is left out: the model has no such object.',
      'The track "Door.scale" of "glow" is left out: a key is not finite.',
    ]);
    expect(() => convertModel(model, [clip, clip])).toThrow('a name of its own');
    expect(() => convertModel(model, [clip], { loop: ['glwo'] })).toThrow('Did you mean "glow"?');
    expect(() => convertModel(model, [AnimationUtils.makeClipAdditive(clip.clone())])).toThrow(
      'has been made additive',
    );
  });
});
