import { describe, expect, it } from 'vitest';
import { parseAsset } from '../../src/index.ts';
import { convertFiles, type Files, fixturePath, messages, readFolder } from '../../test/support/projects.ts';

const project = readFolder(fixturePath('godot3'));
const ROOT = '[node name="Root" type="Node2D"]';
const oldScene = (...lines: string[]) => ['[gd_scene format=2]', ...lines].join('\n');

function lastNode(lines: string[], files: Files = {}) {
  const { nodes = [], resources = {} } = convertFiles({ 'a.tscn': oldScene(...lines), ...files }).asset;
  return { ...nodes[nodes.length - 1], resources: Object.values(resources) };
}

function keying(type: string, property: string, values: string, interp = 1) {
  return [
    '[sub_resource type="Animation" id=1]',
    'tracks/0/type = "value"',
    `tracks/0/path = NodePath("A:${property}")`,
    `tracks/0/interp = ${interp}`,
    `tracks/0/keys = { "times": PoolRealArray( 0, 1 ), "update": 0, "values": [ ${values} ] }`,
    ROOT,
    `[node name="A" type="${type}" parent="."]`,
    '[node name="Player" type="AnimationPlayer" parent="."]',
    'anims/a = SubResource( 1 )',
  ];
}

it('warns of each thing that plays differently, at its line', () => {
  const { warnings } = convertFiles(project, 'hero.tscn');
  const lines = `${project['hero.tscn']}`.split('\n');
  expect(warnings.map(({ line = 0, message }) => `${lines[line - 1]} ${message}`)).toEqual(
    [
      /id=3\] the trigger track "Body:frame"/,
      /id=4\] the capture track "Body:position"/,
      /id=12\] the state "Start" is now "Start_"/,
      /id=12\] the state "End" is now "End_"/,
      /id=12\] a state machine within a graph/,
      /"Machine".* plays by the rules of Godot 4/,
      /"Layers".* plays by the rules of Godot 4/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

it('turns a tree’s parameters into requests, and leaves it inactive', () => {
  const { tree } = convertFiles(project, 'hero.tscn').asset.nodes?.at(-1) ?? {};
  expect(tree).toMatchObject({ active: false, deterministic: false, callbackModeProcess: 2 });
  expect(tree?.parameters).toEqual({
    'parameters/seek/seek_request': -1,
    'parameters/shot/request': 1,
    'parameters/state/current_index': 1,
  });
});

it.each([
  ['YSort', [], 'Node2D', { y_sort_enabled: true }],
  ['Position2D', ['rotation_degrees = 180.0'], 'Marker2D', { rotation: Math.PI }],
  ['Camera2D', ['zoom = Vector2( 0.5, 0.25 )', 'current = true'], 'Camera2D', { zoom: [2, 4], enabled: true }],
  ['AnimatedSprite', ['animation = "run"', 'playing = true'], 'AnimatedSprite2D', { autoplay: 'run' }],
  ['Timer', ['process_mode = 0'], 'Timer', { process_callback: 0 }],
  ['TextureRect', ['expand = true'], 'TextureRect', { expand_mode: 1, stretch_mode: 0 }],
  ['Label', ['margin_left = 3.0', 'align = 1'], 'Label', { offset_left: 3, horizontal_alignment: 1 }],
  ['RichTextLabel', ['bbcode_enabled = true', 'bbcode_text = "[b]a"', 'text = "a"'], 'RichTextLabel', { text: '[b]a' }],
  ['Sprite', ['offset = Vector2( 1, 2 )'], 'Sprite2D', { offset: [1, 2] }],
  ['MeshInstance', ['translation = Vector3( 1, 2, 3 )'], 'MeshInstance3D', { position: [1, 2, 3] }],
])('upgrades a %s', (oldType, lines, type, properties) => {
  expect(lastNode([`[node name="A" type="${oldType}"]`, ...lines])).toMatchObject({ type, properties });
});

it('upgrades an override by the class that the instanced scene gives its node', () => {
  const lines = [
    '[ext_resource path="res://b.tscn" type="PackedScene" id=1]',
    ROOT,
    '[node name="Follow" parent="." instance=ExtResource( 1 )]',
    'offset = 7.0',
  ];
  const files = { 'b.tscn': oldScene('[node name="B" type="PathFollow2D"]') };
  expect(lastNode(lines, files).properties).toEqual({ progress: 7 });
});

it('lets a Transition’s fade leave a loop where its input advances by itself', () => {
  const inputs = [true, false].map((isAuto, i) => `input_${i}/name = "${i}"\ninput_${i}/auto_advance = ${isAuto}`);
  const text = ['[gd_resource type="AnimationNodeTransition" format=2]', '[resource]', 'xfade_time = 0.2', ...inputs];
  expect(convertFiles({ 'a.tres': text.join('\n') }).asset.graphs?.['res://a.tres']).toHaveProperty('inputs', [
    { name: '0', autoAdvance: true, breakLoopAtEnd: true },
    { name: '1' },
  ]);
});

it('shows a clip at once when a discrete blend space changes to it', () => {
  const text = `${project['hero.tscn']}`
    .replace('blend_point_2/pos = 1.0', '$&\nblend_mode = 1')
    .replaceAll(/"update": 0(?=,\s+"values": \[ Vector2)/g, '"update": 1');
  const conversion = convertFiles({ ...project, 'hero.tscn': text }, 'hero.tscn');
  const scene = parseAsset(conversion.asset).instantiate();
  const tree = scene.tree('Machine');
  tree.active = true;
  tree.playback().start('move');
  for (let frame = 0; frame < 3; frame++) tree.advance(0.05);
  tree.set('parameters/move/blend_position', 1);
  tree.advance(0.05);
  expect(scene.node('Body').get('position')).toEqual([200, 0]);
  expect(messages(conversion)).toContainEqual(expect.stringContaining('a discrete blend space keeps its time'));
});

it('counts a capsule’s caps in its height', () => {
  const capsule = ['[sub_resource type="CapsuleShape2D" id=1]', 'radius = 4.0', 'height = 6.0'];
  const { resources } = lastNode([...capsule, '[node name="A" type="CollisionShape2D"]', 'shape = SubResource( 1 )']);
  expect(resources[0].properties).toEqual({ radius: 4, height: 14 });
});

it('upgrades SpriteFrames, and filters the sprite as its picture’s import says', () => {
  const { properties, resources } = lastNode(
    [
      '[ext_resource path="res://a.png" type="Texture" id=1]',
      '[sub_resource type="SpriteFrames" id=1]',
      'animations = [ { "frames": [ ExtResource( 1 ) ], "name": "run" } ]',
      '[node name="A" type="AnimatedSprite"]',
      'frames = SubResource( 1 )',
    ],
    { 'a.png': '', 'a.png.import': '[params]\nflags/filter=false\nflags/repeat=1' },
  );
  expect(properties).toEqual({ sprite_frames: { resource: 'res://a.tscn::1' }, texture_filter: 1, texture_repeat: 2 });
  expect(JSON.stringify(resources[0])).toContain('[["duration",1],["texture",{"resource":"res://a.png"}]]');
});

it('leaves out a track without keys, which would zero its property', () => {
  const scene = oldScene(...keying('Sprite', 'position', '')).replace('0, 1', '');
  expect(convertFiles({ 'a.tscn': scene })).toMatchObject({
    asset: { clips: { 'res://a.tscn::1': { tracks: [] } } },
    warnings: [],
  });
});

describe('warns of', () => {
  it.each([
    ['a cubic track', keying('Sprite', 'position:x', '0.0, 1.0', 2), 'curve differently'],
    ['interpolated integers', keying('Sprite', 'frame', '0, 3'), 'are rounded'],
    ['a keyed zoom', keying('Camera2D', 'zoom:x', '1.0, 2.0'), 'is inverted at its keys'],
    ['a keyed `playing`', keying('AnimatedSprite', 'playing', 'true, false'), 'has no counterpart'],
    ['an Add2', ['[sub_resource type="AnimationNodeAdd2" id=1]', ROOT], "Godot 4's arithmetic"],
    ['an AnimationTreePlayer', ['[node name="A" type="AnimationTreePlayer"]'], 'does not play'],
  ])('%s', (_, lines, message) => {
    expect(messages(convertFiles({ 'a.tscn': oldScene(...lines) }))).toEqual([expect.stringContaining(message)]);
  });

  it('bone keys that have no skeleton to take their rests from', () => {
    expect(messages(convertFiles(project, 'reach.anim'))).toEqual([expect.stringContaining('stay relative')]);
  });
});
