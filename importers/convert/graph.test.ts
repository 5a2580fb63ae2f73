import { expect, it } from 'vitest';
import { convertFiles, fixturePath, messages, readFolder, resourceText } from '../../test/support/projects.ts';

const PARTS = [
  '[ext_resource type="Script" path="res://wobble.gd" id="script"]',
  '[sub_resource type="AnimationNodeAnimation" id="clip"]',
  '[sub_resource type="AnimationNodeBlend2" id="blend"]',
  '[sub_resource type="AnimationNodeStateMachineTransition" id="go"]',
  '[sub_resource type="AnimationNode" id="custom"]',
  'script = ExtResource("script")',
  'strength = 0.5',
];

function graph(type: string, ...lines: string[]) {
  const conversion = convertFiles({ 'a.tres': resourceText(`AnimationNode${type}`, ...PARTS, '[resource]', ...lines) });
  return { json: conversion.asset.graphs?.['res://a.tres'], warnings: messages(conversion) };
}

const points = [0, 1, 2].map((i) => `blend_point_${i}/node = SubResource("clip")`);

it('converts nested graphs with their settings', () => {
  const { asset } = convertFiles(readFolder(fixturePath('importer')), 'hero.tscn');
  const states = [
    { name: 'Start', position: [200, 100] },
    { name: 'End', position: [900, 100] },
    { name: 'Move', node: { type: 'BlendSpace2D', blendMode: 1, points: [{ position: [0, 1] }] } },
  ];
  const fade = {
    xfadeTime: 0.1,
    xfadeCurve: [
      [0, 0, 0, 1],
      [1, 1, 0.5, 0],
    ],
  };
  expect(asset.graphs?.['res://hero.tscn::Root']).toMatchObject({
    output: 'Switch',
    nodes: [
      { node: { states, transitions: [{ from: 'Start', advanceMode: 2, advanceExpression: 'speed > 0', ...fade }] } },
      { node: { type: 'Animation', animation: 'moves/swing' } },
      { inputs: ['States', 'Swing'], node: { fadeinTime: 0.05, filterEnabled: true, filters: ['Sword:rotation'] } },
      { inputs: ['Shot'], node: { inputs: [{ name: 'alive', reset: false }] } },
    ],
  });
});

it('refuses the transitions that Godot refuses', () => {
  const pairs = ['"Start", "A"', '"Start", "A"', '"A", "A"', '"A", "B"', '"End", "A"', '"A", "Start"'];
  const transitions = `transitions = [${pairs.map((pair) => `${pair}, SubResource("go")`)}]`;
  const { json, warnings } = graph('StateMachine', 'states/A/node = SubResource("clip")', transitions);
  expect(json).toHaveProperty('transitions', [{ from: 'Start', to: 'A' }]);
  expect(warnings).toHaveLength(5);
});

it('refuses the connections that Godot refuses', () => {
  const { json, warnings } = graph(
    'BlendTree',
    'nodes/A/node = SubResource("clip")',
    'nodes/Mix/node = SubResource("blend")',
    'node_connections = ["Mix", 2, "A", "Mix", 1, "A", "Mix", 0, "A", "Mix", 0, "Mix", "output", 0, "Nothing"]',
  );
  expect(json).toMatchObject({ nodes: [{ name: 'A' }, { inputs: [null, 'A'] }] });
  expect(warnings).toHaveLength(4);
});

it('takes stored triangles only when they are not automatic', () => {
  const triangles = 'triangles = PackedInt32Array(2, 0, 1, 0, 1, 3)';
  expect(graph('BlendSpace2D', ...points, triangles).json).not.toHaveProperty('triangles');
  expect(graph('BlendSpace2D', 'auto_triangles = false', ...points, triangles)).toMatchObject({
    json: { triangles: [[0, 1, 2]] },
    warnings: [expect.stringContaining('0, 1, 3')],
  });
});

it('reads a blend space’s sync as Godot 4.6 and 4.7 spell it', () => {
  expect(graph('BlendSpace1D', 'sync = true').json).toHaveProperty('syncMode', 1);
  const newer = graph(
    'BlendSpace1D',
    points[0],
    'blend_point_0/name = &"walk"',
    'sync_mode = 3',
    'cyclic_length = 2.0',
  );
  expect(newer.json).toMatchObject({ syncMode: 3, cyclicLength: 2, points: [{ name: 'walk' }] });
});

it('makes a scripted node Custom, with the inputs that are connected', () => {
  const nodes = ['nodes/W/node = SubResource("custom")', 'nodes/A/node = SubResource("clip")'];
  expect(graph('BlendTree', ...nodes, 'node_connections = ["W", 1, "A"]').json).toHaveProperty('nodes.0', {
    name: 'W',
    inputs: [null, 'A'],
    node: { type: 'Custom', script: 'res://wobble.gd', properties: { strength: 0.5 } },
  });
});

it('keeps a built-in node that only carries a script', () => {
  expect(graph('StateMachine', 'script = ExtResource("script")').json?.type).toBe('StateMachine');
});

it('refuses a graph that contains itself, or whose shared nodes multiply', () => {
  const machine = (id: number, inner: number) =>
    `[sub_resource type="AnimationNodeStateMachine" id="${id}"]
     states/A/node = SubResource("${inner}")
     states/B/node = SubResource("${inner}")`;
  const convert = (...parts: string[]) =>
    convertFiles({
      'a.tres': resourceText('AnimationNodeBlendTree', ...parts, '[resource]', 'nodes/A/node = SubResource("0")'),
    });
  expect(() => convert(machine(0, 0))).toThrow('contains itself');
  const doubling = Array.from({ length: 40 }, (_, i) => machine(i, i + 1));
  expect(() => convert(...doubling, '[sub_resource type="AnimationNodeAnimation" id="40"]')).toThrow('over 50000');
});
