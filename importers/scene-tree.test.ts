import { describe, expect, it } from 'vitest';
import { convertFiles, type Files, fixturePath, messages, readFolder, sceneText } from '../test/support/projects.ts';

const ROOT = '[node name="Root" type="Node2D"]';
const uses = (path: string) => `[ext_resource type="PackedScene" path="${path}" id="1"]`;
const instance = (name: string) => `[node name="${name}" parent="." instance=ExtResource("1")]`;

describe('an inherited scene with an editable instance', () => {
  const conversion = convertFiles(readFolder(fixturePath('importer')), 'hero.tscn');
  const { nodes = [], connections } = conversion.asset;
  const node = (path: string) => nodes.find((candidate) => candidate.path === path);

  it('has the order, classes and owners that Godot 4.6.3 gives it', () => {
    expect(nodes.map(({ path, type, owner = '.' }) => `${path} ${type} ${owner}`)).toEqual([
      '. Node2D .',
      'Shadow Sprite2D .',
      'Body Sprite2D .',
      'Sword Area2D .',
      'Sword/Grip Node2D Sword',
      'Sword/Grip/Edge CollisionShape2D Sword',
      'Sword/Grip/Glint GPUParticles2D .',
      'AnimationPlayer AnimationPlayer .',
      'Voice AudioStreamPlayer .',
      'Skeleton3D Skeleton3D .',
      'AnimationTree AnimationTree .',
    ]);
    expect(conversion.warnings).toEqual([]);
  });

  it('lays overrides over the base, also on a node that was renamed since', () => {
    expect(node('Sword')?.properties).toEqual({ position: [6, 0] });
    expect(node('Sword/Grip/Edge')).toMatchObject({
      unique: true,
      properties: { shape: { resource: 'res://sword.tscn::Shape' }, disabled: true },
    });
    expect(node('AnimationPlayer')?.player?.libraries).toEqual({
      '': 'res://base.tscn::Library',
      moves: 'res://moves.tres',
    });
  });

  it('keeps every connection', () => {
    expect(connections).toEqual([
      { signal: 'animation_finished', from: 'AnimationPlayer', to: '.', method: '_on_finished', binds: [7], flags: 1 },
      { signal: 'area_entered', from: 'Sword', to: '.', method: '_on_hit' },
    ]);
  });
});

it('converts what there is of a scene whose model is missing', () => {
  const conversion = convertFiles({
    'a.tscn': sceneText(
      uses('res://knight.glb'),
      '[node name="Knight" instance=ExtResource("1")]',
      '[node name="Clips" parent="."]',
      'autoplay = "idle"',
      '[node name="Hand" type="BoneAttachment3D" parent="Rig/Skeleton3D"]',
    ),
  });
  expect(conversion.warnings).toEqual([
    { file: 'res://a.tscn', line: 2, message: 'the model res://knight.glb is missing.' },
  ]);
  const types = conversion.asset.nodes?.map(({ type }) => type);
  expect(types).toEqual(['Node3D', 'AnimationPlayer', 'Node3D', 'Skeleton3D', 'BoneAttachment3D']);
});

it('asks for an import when a model has none', () => {
  const conversion = convertFiles({ 'a.tscn': sceneText(uses('k.fbx'), ROOT, instance('K')), 'k.fbx': '' });
  expect(messages(conversion)).toEqual([expect.stringContaining('godot --headless --import')]);
});

it('reports an override and a parent that have vanished', () => {
  const conversion = convertFiles({
    'a.tscn': sceneText(ROOT, '[node name="Gone" parent="."]', '[node name="Hat" type="Node" parent="Head"]'),
  });
  expect(conversion.asset.nodes?.map(({ path }) => path)).toEqual(['.', 'Head#Hat']);
  expect(conversion.warnings.map(({ line }) => line)).toEqual([3, 4]);
});

describe('refuses', () => {
  function chain(length: number, ...children: string[]): Files {
    const scenes = Array.from({ length }, (_, i) => [`${i}.tscn`, sceneText(uses(`${i + 1}.tscn`), ROOT, ...children)]);
    return Object.fromEntries(scenes);
  }

  it('a scene that instances itself', () => {
    const files = { ...chain(1, instance('A')), '1.tscn': sceneText(uses('0.tscn'), ROOT, instance('A')) };
    expect(() => convertFiles(files)).toThrow(
      'res://1.tscn:4: the scene instances itself: res://0.tscn > res://1.tscn > res://0.tscn',
    );
  });

  it('scenes nested too deep', () => {
    expect(() => convertFiles(chain(200, instance('A')))).toThrow('nested more than 100 deep');
  });

  it('instances that multiply past the limit on nodes', () => {
    expect(() => convertFiles(chain(60, instance('A'), instance('B')))).toThrow('over 200000 nodes');
  });

  it('instances that repeat more content than an asset may hold', () => {
    const heavy = sceneText(ROOT, `text = "${'a'.repeat(1 << 20)}"`);
    const files = { ...chain(10, instance('A'), instance('B')), '10.tscn': heavy };
    expect(() => convertFiles(files)).toThrow('the asset would hold over');
  });

  it('a dangling id', () => {
    expect(() => convertFiles({ 'a.tscn': sceneText(ROOT, 'a = [1,', 'SubResource("x")]') })).toThrow(
      'res://a.tscn:4: SubResource("x") is used, but the file declares no such id',
    );
  });
});
