import { AnimationMixer, Bone, Group, Object3D, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { convertFile } from '../../importers/node.ts';
import { convertFiles, fixturePath, sceneText } from '../../test/support/projects.ts';
import { sceneWith } from '../../test/support/root-motion.ts';
import { loadRig, worldMatrices } from '../../test/support/three.ts';
import { near } from '../../test/support/weights.ts';
import { createScene, parseAsset } from '../index.ts';
import { ModelBinding } from './index.ts';

describe.each([
  ['rig.glb', {}],
  ['imported/default.scn', { fast: true }],
  ['imported/naming-0.scn', {}],
  ['imported/naming-1.scn', { rootScale: 2 }],
  ['imported/naming-1.scn', { rootScale: 2, fast: true }],
])('a scene made from %s, with %j', (file, options) => {
  it.each([
    ['walk', 0],
    ['Attack_001', 1],
    ['cycleTail', 2],
  ])("poses the model's %s as the file has it", async (clip, index) => {
    const { asset } = await convertFile(fixturePath(`gltf/${file}`));
    const [ours, theirs] = [await loadRig(), await loadRig()];
    const binding = new ModelBinding(parseAsset(asset).instantiate(), ours.scene, options);
    binding.scene.player().play(clip);
    binding.update(0);
    binding.update(0.4);
    const mixer = new AnimationMixer(theirs.scene);
    // Godot's import drops a node that is marked so.
    theirs.animations[index].tracks = theirs.animations[index].tracks.filter(({ name }) => !name.includes('noimp'));
    mixer.clipAction(theirs.animations[index]).play();
    // The scaled import also trims the walk, whose first key is at 0.25 s.
    mixer.update(options.rootScale && clip === 'walk' ? 0.65 : 0.4);
    const morphs = ({ scene }) =>
      scene.getObjectsByProperty('isMesh', true).flatMap((mesh) => mesh.morphTargetInfluences ?? []);
    expect(binding.unbound).toEqual([]);
    expect(worldMatrices(ours.scene)).toEqual(near(worldMatrices(theirs.scene), 1));
    expect(morphs(ours)).toEqual(near(morphs(theirs), 2));
  });
});

function bones(...names) {
  const chain = names.map((name) => Object.assign(new Bone(), { name }));
  for (const [i, bone] of chain.entries()) chain[i - 1]?.add(bone);
  return new Group().add(chain[0]);
}

describe('ModelBinding', () => {
  it('on the fast path, carries attachments, follows a model that moves later, and hands the bones back', () => {
    const binding = new ModelBinding(sceneWith({}), bones('root', 'hip'), { fast: true });
    const sword = new Object3D().translateX(1);
    binding.object('Rig:hip').add(sword);
    binding.scene.node('Rig').set('bones/0/position', [0, 2, 0]);
    binding.apply();
    binding.model.position.z = 3;
    expect([...sword.getWorldPosition(new Vector3())]).toEqual([1, 2, 3]);
    binding.dispose();
    binding.object('Rig:hip').position.y = 5;
    expect([...sword.getWorldPosition(new Vector3())]).toEqual([1, 7, 3]);
  });

  it('binds one of several models, with Euler angles and visibility', () => {
    const properties = { rotation: [0, 0, 0], visible: true };
    const scene = createScene(['A', 'A/Lid', 'B', 'B/Lid'].map((path) => ({ path, type: 'Node3D', properties })));
    const lid = Object.assign(new Object3D(), { name: 'Lid' });
    const binding = new ModelBinding(scene, new Group().add(lid), { root: 'B' });
    scene.node('B/Lid').set('rotation', [0.1, 0.2, 0.3]);
    scene.node('B/Lid').set('visible', false);
    binding.apply();
    expect([...lid.rotation.reorder('YXZ'), lid.visible]).toEqual([...near([0.1, 0.2, 0.3]), 'YXZ', false]);
  });

  it.each([
    ['rotation', 'quaternion', Math.PI],
    ['quaternion', 'rotation', 0.5],
    ['quaternion', 'rotation_degrees', Math.PI / 2],
  ])('of tracks for %s and %s, shows the later', (first, second, angle) => {
    const keys = {
      rotation: 'Vector3(0, 0, 0.5)',
      rotation_degrees: 'Vector3(0, 0, 90)',
      quaternion: 'Quaternion(0, 0, 1, 0)',
    };
    const tracks = [first, second].flatMap((property, i) => [
      `tracks/${i}/type = "value"`,
      `tracks/${i}/path = NodePath("Lid:${property}")`,
      `tracks/${i}/keys = {"times": PackedFloat32Array(0), "transitions": PackedFloat32Array(1), "update": 0, "values": [${keys[property]}]}`,
    ]);
    const text = sceneText(
      '[sub_resource type="Animation" id="a"]',
      ...tracks,
      '[sub_resource type="AnimationLibrary" id="l"]\n_data = {&"open": SubResource("a")}',
      '[node name="Chest" type="Node3D"]\n[node name="Lid" type="Node3D" parent="."]',
      '[node name="Player" type="AnimationPlayer" parent="."]\nlibraries/ = SubResource("l")\nautoplay = "open"',
    );
    const lid = Object.assign(new Object3D(), { name: 'Lid' });
    const scene = parseAsset(convertFiles({ 'chest.tscn': text }).asset).instantiate();
    new ModelBinding(scene, new Group().add(lid)).update(0.1);
    expect(lid.quaternion.angleTo(new Object3D().rotateZ(angle).quaternion)).toBeCloseTo(0, 2);
  });

  it('names what the model lacks, and takes other names for it', () => {
    const scene = sceneWith({});
    expect(new ModelBinding(scene, bones('root', 'pelvis'), { names: { hip: 'pelvis' } }).unbound).toEqual([]);
    const binding = new ModelBinding(scene, bones('root', 'pelvis'));
    expect([binding.unbound, scene.asset.warnings]).toEqual([
      ['Rig:hip'],
      [expect.stringContaining('nothing for "Rig:hip"')],
    ]);
    expect(() => binding.object('Rig:hip')).toThrow('no object for "Rig:hip"');
    expect(() => new ModelBinding(scene, bones('tail'))).toThrow('The model has nothing for "Rig:root", "Rig:hip"');
  });
});
