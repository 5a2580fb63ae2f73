import { expect, it } from 'vitest';
import { convertFiles, fixturePath, messages, readFolder, sceneText } from '../../test/support/projects.ts';
import { stringifyAsset } from '../stringify.ts';

const project = readFolder(fixturePath('importer'));

function single(type: string, ...lines: string[]) {
  const conversion = convertFiles({
    'a.tscn': sceneText(
      '[sub_resource type="AnimationNodeStateMachinePlayback" id="playback"]',
      '[sub_resource type="Animation" id="clip"]',
      '[sub_resource type="AnimationLibrary" id="library"]',
      '_data = {"a": SubResource("clip"), "__proto__": SubResource("clip")}',
      `[node name="A" type="${type}"]`,
      ...lines,
    ),
  });
  return { asset: conversion.asset, node: conversion.asset.nodes?.[0], warnings: messages(conversion) };
}

it('moves a player’s settings out of its properties, under their present names', () => {
  const lines = ['playback_process_mode = 0', 'method_call_mode = 1', 'playback_active = false', 'speed_scale = 1.0'];
  expect(single('AnimationPlayer', ...lines, 'mood = 2').node).toEqual({
    path: '.',
    type: 'AnimationPlayer',
    properties: { mood: 2 },
    player: { active: false, callbackModeProcess: 0, callbackModeMethod: 1 },
  });
});

it('gives trees and players their own defaults', () => {
  const lines = ['deterministic = true', 'callback_mode_discrete = 1'];
  expect(single('AnimationPlayer', ...lines).node?.player).toEqual({ deterministic: true });
  expect(single('AnimationTree', ...lines).node?.tree).toEqual({ callbackModeDiscrete: 1 });
});

it('keeps a tree’s parameters, but no playback', () => {
  const { node } = single(
    'AnimationTree',
    'parameters/playback = SubResource("playback")',
    'parameters/A/active = true',
  );
  expect(node?.tree).toEqual({ parameters: { 'parameters/A/active': true } });
});

it('drops next clips and blend times of missing clips, with a warning', () => {
  const lines = ['next/a = &"b"', 'next/b = &"a"', 'blend_times = ["a", "a", 0.1, "a", "c", 0.2]'];
  const { node, warnings } = single('AnimationPlayer', 'libraries/ = SubResource("library")', ...lines);
  expect([node?.player?.next, node?.player?.blendTimes]).toEqual([{ a: 'b' }, [['a', 'a', 0.1]]]);
  expect(warnings).toEqual([expect.stringContaining('no clip "b"'), expect.stringContaining('no clip "c"')]);
});

it('lets the older spelling of libraries replace those of the base scene', () => {
  const hero = `${project['hero.tscn']}`.replace(/libraries\/moves = (.*)/, 'libraries = {"moves": $1}');
  const { asset } = convertFiles({ ...project, 'hero.tscn': hero }, 'hero.tscn');
  expect(Object.keys(asset.libraries ?? {})).toEqual(['res://moves.tres']);
});

it('splits transforms and bone rests as Godot 4.6.3 does', () => {
  const skeleton = convertFiles(project, 'hero.tscn').asset.nodes?.find(({ bones }) => bones);
  const half = 0.70710677;
  expect(skeleton?.properties).toEqual({
    position: [1, 2, 3],
    quaternion: [0, half, 0, half],
    rotation: [0, 1.5707963, 0],
    scale: [2, 2, 2],
  });
  expect(skeleton?.bones?.[0].rest).toEqual({ position: [0, 1, 0], rotation: [half, 0, 0, half], scale: [1, 1, 1] });
});

it('breaks a circle of bones', () => {
  const bones = ['bones/0/name = "a"', 'bones/0/parent = 1', 'bones/1/name = "b"', 'bones/1/parent = 0'];
  const { node, warnings } = single('Skeleton3D', ...bones);
  expect(node?.bones?.map(({ parent }) => parent)).toEqual([1, -1]);
  expect(warnings).toHaveLength(1);
});

it('describes the classes that the nodes have, and their ancestors', () => {
  const { classes = {} } = single('Sprite2D').asset;
  expect(Object.keys(classes)).toEqual(['CanvasItem', 'Node', 'Node2D', 'Object', 'Sprite2D']);
  expect(classes.Sprite2D).toMatchObject({ extends: 'Node2D', defaults: { hframes: 1, frame_coords: [0, 0] } });
});

it('takes __proto__ as a name like any other', () => {
  const { asset } = single('AnimationPlayer', 'libraries/__proto__ = SubResource("library")', '__proto__ = [1]');
  const { nodes, libraries } = JSON.parse(stringifyAsset(asset));
  expect(Object.entries(nodes[0].properties)).toEqual([['__proto__', [1]]]);
  expect(Object.keys(nodes[0].player.libraries)).toEqual(['__proto__']);
  expect(Object.keys(libraries['res://a.tscn::library'])).toEqual(['a', '__proto__']);
});

it('writes JSON that reads back the same, with a track’s keys on one line', () => {
  const { asset } = convertFiles(project, 'hero.tscn');
  const text = stringifyAsset(asset);
  expect(JSON.parse(text)).toStrictEqual(asset);
  expect(text).toContain('\n          "values": [[0,0,0,1],[0,0.6,0,0.8]]\n');
});

it('gives the properties of early 4.0 files their present names', () => {
  expect(single('AnimatedSprite2D', 'frames = null').node.properties).toEqual({ sprite_frames: null });
  expect(single('Label', 'align = 1', 'valign = 2').node.properties).toMatchObject({
    horizontal_alignment: 1,
    vertical_alignment: 2,
  });
  expect(single('TextureRect', 'ignore_texture_size = true').node.properties).toEqual({ expand_mode: 1 });
});
