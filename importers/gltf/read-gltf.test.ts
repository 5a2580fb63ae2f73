import { describe, expect, it } from 'vitest';
import { compareModels } from '../../test/support/compare-models.ts';
import { type Files, fixturePath, messages, readFolder, sceneText } from '../../test/support/projects.ts';
import { readBinary } from '../binary/read-binary.ts';
import { convert, memoryFiles, Project } from '../index.ts';
import { Loader } from '../loader.ts';

const fixtures = readFolder(fixturePath('gltf'));
const glb = fixtures['rig.glb'];
const jsonEnd = 20 + glb.readUInt32LE(12);
const bin = glb.subarray(jsonEnd + 8);

function gltfText(uri: string, changes = {}) {
  const json = JSON.parse(glb.toString('utf8', 20, jsonEnd));
  return JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }], ...changes });
}

function withTime(old: number, time: number) {
  const changed = Buffer.from(glb);
  changed.writeFloatLE(time, glb.indexOf(Buffer.from(Float32Array.of(old).buffer), jsonEnd));
  return changed;
}

function convertUser(model: string, files: Files) {
  const scene = sceneText(
    `[ext_resource type="PackedScene" path="res://${model}" id="1"]`,
    '[node name="Hero" instance=ExtResource("1")]',
  );
  const project = new Project(memoryFiles(Object.entries({ 'hero.tscn': scene, ...files })));
  return project.withModels(() => convert(project, 'res://hero.tscn'));
}

const clipNames = ({ asset }) =>
  Object.values<object>(asset.libraries ?? {})
    .flatMap(Object.keys)
    .sort();
const CLIPS = ['Attack_001', 'cycleTail', 'walk'];

it.each(Object.keys(fixtures).filter((path) => path.startsWith('imported/')))(
  'reads a model as Godot imports it: %s',
  async (imported) => {
    const settings = fixtures[imported.replace(/^imported\/(.*)\..*/, '$1.import')] ?? '';
    const project = new Project(memoryFiles(Object.entries({ 'rig.glb': glb, 'rig.glb.import': settings })));
    const ours = new Loader(project, () => {}).source('res://rig.glb');
    expect(compareModels(ours, readBinary(fixtures[imported], 'res://rig.glb'), 1e-4)).toEqual([]);
  },
);

describe('a scene that inherits a model', () => {
  it.each(['glb', 'gltf', 'fbx', 'blend', 'dae'])('reads what Godot imported from a .%s', async (ending) => {
    const conversion = await convertUser(`rig.${ending}`, {
      [`rig.${ending}`]: 'never read',
      [`rig.${ending}.import`]: '[remap]\npath="res://.godot/imported/rig-0a.scn"',
      '.godot/imported/rig-0a.scn': fixtures['imported/default.scn'],
    });
    expect([clipNames(conversion), conversion.warnings]).toEqual([CLIPS, []]);
    expect(conversion.dependencies).toContain('.godot/imported/rig-0a.scn');
  });

  it.each<[string, Files]>([
    ['a.glb', { 'a.glb': glb }],
    ['a.GLB', { 'a.GLB': glb }],
    ['m/a.gltf', { 'm/a.gltf': gltfText('a%20b.bin'), 'm/a b.bin': bin }],
    [
      'inline.gltf',
      { 'inline.gltf': `\ufeff${gltfText(`data:application/octet-stream;base64,${bin.toString('base64')}`)}` },
    ],
  ])('reads %s itself where the import is missing, and says so', async (model, files) => {
    const conversion = await convertUser(model, files);
    expect(clipNames(conversion)).toEqual(CLIPS);
    expect(messages(conversion)).toEqual([expect.stringContaining('may differ slightly')]);
    expect(conversion.dependencies).toEqual(expect.arrayContaining(Object.keys(files)));
  });

  it.each(['fbx', 'blend', 'dae'])('asks for an import of a .%s', async (ending) => {
    const { warnings } = await convertUser(`a.${ending}`, { [`a.${ending}`]: '' });
    expect(warnings).toEqual([
      { file: `res://a.${ending}`, message: expect.stringContaining('godot --headless --import') },
    ]);
  });

  it.each([
    ['cut short', glb.subarray(0, 900), 'cut short'],
    ['not glTF', 'solid cube', 'not valid glTF'],
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1', 'Git LFS pointer'],
    ['short of its buffer', gltfText('gone.bin'), 'its buffer "gone.bin" is missing'],
    ['after a buffer outside the project', gltfText('../a.bin'), 'its buffer "../a.bin" is missing'],
    [
      'malformed',
      JSON.stringify({ asset: { version: '2.0' }, nodes: [{ scale: 2 }] }),
      String.raw`nodes\[0\].scale: .*Expected Array`,
    ],
    ['too long to sample', withTime(0.31, 1e5), 'the clip "Attack_001" lasts over 3600 seconds'],
    ['a cycle', JSON.stringify({ asset: { version: '2.0' }, nodes: [{ children: [1] }, { children: [0] }] }), 'cycle'],
  ])('fails if the model is %s', async (_, content, cause) => {
    await expect(convertUser('a.glb', { 'a.glb': content, 'a.bin': bin })).rejects.toThrow(
      new RegExp(`^res://a.glb.*${cause}`),
    );
  });
});
