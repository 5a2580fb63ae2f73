import { describe, expect, it } from 'vitest';
import { resourceText, sceneText } from '../../test/support/projects.ts';
import { ReadBudget } from '../read-budget.ts';
import { int } from '../resource.ts';
import { readText } from './read-text.ts';

const read = (text: string) => readText(new TextEncoder().encode(text), 'res://a.tres');
const value = (text: string) => read(resourceText('Resource', '[resource]', `x = ${text}`)).main.properties.get('x');

describe('values', () => {
  it.each([
    ['3', int(3)],
    ['3.0', 3],
    ['-4.5e-2', -0.045],
    ['1E3', 1000],
    ['9007199254740991', int(Number.MAX_SAFE_INTEGER)],
    ['[inf, -inf, inf_neg, nan]', [Infinity, -Infinity, -Infinity, NaN]],
    ['[true, false, null, nil,]', [true, false, null, null]],
    ['"a\\"b\\\\c\\n\\u00e9\\U01F600; é\nz"', 'a"b\\c\né😀; é\nz'],
    ['&"idle"', { type: 'StringName', text: 'idle' }],
    ['NodePath("A:b")', { type: 'NodePath', text: 'A:b' }],
    ['Vector2( 1, -inf )', { type: 'Vector2', numbers: [1, -Infinity] }],
    ['Quat( 0, 0, 0, 1 )', { type: 'Quaternion', numbers: [0, 0, 0, 1] }],
    ['#f00', { type: 'Color', numbers: [1, 0, 0, 1] }],
    ['PoolRealArray(  )', { type: 'PackedFloat32Array', numbers: [] }],
    ['FloatArray(0.5)', { type: 'PackedFloat32Array', numbers: [0.5] }],
    ['Vector2Array(1, 2)', { type: 'PackedVector2Array', numbers: [1, 2] }],
    ['ByteArray(1)', { type: 'PackedByteArray', bytes: Uint8Array.of(1) }],
    ['PackedStringArray("a", "b")', { type: 'PackedStringArray', strings: ['a', 'b'] }],
    ['PackedByteArray(1, 255)', { type: 'PackedByteArray', bytes: Uint8Array.of(1, 255) }],
    ['PackedByteArray("Af8=")', { type: 'PackedByteArray', bytes: Uint8Array.of(1, 255) }],
    ['Array[int]([1])', [int(1)]],
    ['Array[ExtResource("1_a")]([])', []],
    ['Dictionary[int, Node]({ 1: null ; why\n})', { type: 'Dictionary', entries: [[int(1), null]] }],
    ['[Object(InputEventKey,"a":1,"b":Vector2(0, 0)), Callable(), RID()]', [null, null, null]],
  ])('reads %s', (text, expected) => {
    expect(value(text)).toEqual(expected);
  });

  // Recorded from Godot 4.6.3's str_to_var. JavaScript's own parser differs on each.
  it.each([
    ['0.016666666666666666', 0.01666666666666666],
    ['1.1754944e-38', 1.1754943999999998e-38],
    ['1e-30', 9.999999999999999e-31],
    ['0.000012345678901234567', 0.00001234567890123],
  ])('rounds %s as Godot does', (text, expected) => {
    expect(value(text)).toBe(expected);
  });
});

it.each([
  ['\n', 'a\rb\r\nc\nd', 'a\rb\r\nc\nd'],
  ['\r\n', 'a\rb\r\nc', 'a\rb\nc'],
  ['\r', 'a\rb', 'a\nb'],
])('in a file whose lines end in %j, reads the string %j as %j', (ending, written, expected) => {
  const text = ['[gd_resource type="Resource" format=3]', '[resource]', `x = "${written}"`].join(ending);
  expect(read(text).main.properties.get('x')).toBe(expected);
});

it.each(['[[], [], [], [], [], [], [], []]', `PackedInt32Array(${'0,'.repeat(100)})`])(
  'stops reading once the budget is spent: %#',
  (written) => {
    const bytes = new TextEncoder().encode(resourceText('Resource', '[resource]', `x = ${written}`));
    const budget = Object.assign(new ReadBudget(), { left: 130 });
    expect(() => readText(bytes, 'res://a.tres', budget)).toThrow(/^res:\/\/a.tres:3:.* hold over 32000000 values/);
  },
);

it('reads the sections of a Godot 3 scene, with numeric ids and quoted keys', () => {
  const file = read(`[gd_scene load_steps=2 format=2]
[ext_resource path="res://b.tscn" type="PackedScene" id=1]
[node name="A" type="Node"]
"two words/é" = 1.5
[node name="B" parent="." index="2" groups=[
"x",
] instance=ExtResource( 1 )]
[editable path="B"]`);
  expect(file.engine).toBe(3);
  expect(file.externals.get('1')).toMatchObject({ path: 'res://b.tscn', line: 2 });
  expect(file.scene).toMatchObject({
    nodes: [{ properties: new Map([['two words/é', 1.5]]) }, { name: 'B', instance: '1', index: 2, line: 5 }],
    editable: ['B'],
  });
});

describe('faults', () => {
  const root = '[node name="A" type="Node"]';
  it.each([
    ['', '1:1: the file is empty'],
    ['<html>', '1:1: this is not a Godot scene or resource'],
    ['[gd_scene format=5]', '1: format 5 is newer'],
    [sceneText(), '1:20: the file ends where a [node] should follow'],
    [resourceText('Animation', '[sub_resource type="Curve" id="a"]'), 'the file ends where [resource] should follow'],
    [sceneText(root, 'a = Vector2(1, '), '3:16: the file ends where a number should follow'],
    [sceneText(root, 'a = Vec'), '3:8: the file ends'],
    [sceneText(root, 'a = "b', 'c'), '3:5: this string never ends'],
    [sceneText(root, 'a = Vector2(1, 2, 3)'), '3:5: a Vector2 has 2 numbers, not 3'],
    [sceneText(root, 'a = [1 2]'), '3:8: expected "," or "]", but found "2]"'],
    [sceneText(root, 'a = constructor(1)'), '3:5: "constructor" is not a value'],
    [sceneText(root, 'a = PackedByteArray("*")'), 'not valid base64'],
    [sceneText(root, `a = ${'['.repeat(100_000)}`), 'nested more than 100 deep'],
    [sceneText('[node type="Node"]'), '2: [node] has no name'],
    [sceneText(root, '<<<<<<< HEAD', 'a = 1', '=======', 'a = 2', '>>>>>>> b'), '3:1: the file has git conflict'],
  ])('%#: names the place and the cause', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
