import { Document, type Node, NodeIO } from '@gltf-transform/core';
import { AnimationMixer, REVISION } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { convert, memoryFiles, Project } from '../../importers/index.ts';
import { worldMatrices } from '../../test/support/three.ts';
import { near } from '../../test/support/weights.ts';
import { parseAsset } from '../index.ts';
import { ModelBinding } from './index.ts';

/** A file in which no node has a name, and every node moves its own way. */
function namelessModel(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const floats = (type, numbers) => accessor(type, Float32Array.from(numbers));
  const clip = document.createAnimation('move');
  const key = (node: Node, path, values) => {
    const sampler = document
      .createAnimationSampler()
      .setInput(floats('SCALAR', [0, 1]))
      .setOutput(values);
    clip.addSampler(sampler);
    clip.addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  };
  const withMesh = (node: Node, { name = '', parts = 1 } = {}) => {
    const mesh = document.createMesh(name);
    for (let part = 0; part < parts; part++) {
      const corners = floats('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]);
      const primitive = document.createPrimitive().setAttribute('POSITION', corners);
      primitive.setAttribute('JOINTS_0', accessor('VEC4', new Uint8Array(12)));
      primitive.setAttribute('WEIGHTS_0', floats('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]));
      for (const shape of ['0', '1'])
        primitive.addTarget(document.createPrimitiveTarget(shape).setAttribute('POSITION', corners));
      mesh.addPrimitive(primitive);
    }
    key(node, 'weights', floats('SCALAR', [0, 0, 1 / document.getRoot().listMeshes().length, 0.25]));
    return node.setMesh(mesh);
  };
  const moving = (parent?): Node => {
    const node = document.createNode();
    const x = document.getRoot().listNodes().length;
    key(node.setTranslation([x, 0, 0]), 'translation', floats('VEC3', [x, 0, 0, x, x, 1]));
    parent?.addChild(node);
    return node;
  };

  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const [first] = [withMesh(moving(scene), { parts: 3 }), withMesh(moving(scene), { name: 'Mesh' })];
  withMesh(moving(moving(first)));
  withMesh(moving(first));
  moving(first).setCamera(document.createCamera());
  const armature = moving(scene);
  const hip = moving(armature);
  // The file lists these two in the other order than their numbers, by which Godot orders them.
  const [left, right] = [moving(), moving()];
  hip.addChild(right).addChild(left);
  const skin = document.createSkin();
  for (const joint of [hip, left, right, moving(left), withMesh(moving(right))]) skin.addJoint(joint);
  for (const parts of [2, 1]) armature.addChild(withMesh(document.createNode(), { parts }).setSkin(skin));
  return new NodeIO().writeBinary(document);
}

it.each([false, true])(
  'binds a file whose nodes have no names, and morph targets named "0", fast: %s',
  async (fast) => {
    const bytes = await namelessModel();
    const project = new Project(memoryFiles([['model.glb', bytes]]));
    const { asset } = await project.withModels(() => convert(project, 'res://model.glb'));
    const load = () => new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
    const [ours, theirs] = [await load(), await load()];
    const binding = new ModelBinding(parseAsset(asset).instantiate(), ours.scene, { fast });
    binding.scene.player().play('move');
    binding.scene.player().advance(0.5);
    binding.apply();
    const mixer = new AnimationMixer(theirs.scene);
    mixer.clipAction(theirs.animations[0]).play();
    mixer.update(0.5);
    expect(binding.unbound).toEqual([]);
    expect(worldMatrices(ours.scene)).toEqual(near(worldMatrices(theirs.scene), 3));
    // three.js's own mixer gives a mesh's weights to every mesh below it too, so these are held against the file's.
    const meshes = ours.scene.getObjectsByProperty('isMesh', true);
    const numbers = meshes.map((mesh) => ours.parser.associations.get(mesh).meshes + 1);
    expect(meshes.flatMap((mesh) => mesh.morphTargetInfluences)).toEqual(
      near(
        numbers.flatMap((n) => [0.5 / n, 0.125]),
        3,
      ),
    );
  },
);

it('runs on the version of three.js that its project names', ({ task }) => {
  expect(REVISION === '160').toBe(task.file.projectName === 'three.js 0.160');
});
