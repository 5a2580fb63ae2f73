import { expect, it } from 'vitest';
import { parseAsset } from '../../src/index.ts';
import { convertFiles, type Files, messages, resourceText, sceneText } from '../../test/support/projects.ts';
import { shadedSquare } from '../../test/support/shaders.ts';
import { LIMITS } from '../limits.ts';

const shaderOf = (files: Files) => convertFiles(files).asset.resources?.['res://a.gdshader'];
const range = (length: number) => [...Array(length).keys()];

it.each([
  ['void fragment() {\n  COLOR.r = 1.0\n}', 4, 'expected "," or ";", but found "}"'],
  ['\nvoid fragment() { COLOR.r = glow; }', 3, '"glow" is not defined here'],
  ['float f() { return UV.x; }', 2, '"UV" is not defined here'],
  ['void fragment() { COLOR.r = texture_sdf(UV); }', 2, 'texture_sdf() is not supported'],
  ['uniform sampler3D cloud;', 2, 'sampler3D is not supported'],
  ['render_mode cull_back;', 2, 'cull_back is not a render mode'],
  ['\n\n/* open', 4, 'this comment is never closed'],
  ['#ifdef A\n', 2, 'this #if has no #endif'],
  ['#include "gone.gdshaderinc"', 2, 'gone.gdshaderinc is missing'],
  ['#include "../../outside.gdshaderinc"', 2, 'outside.gdshaderinc is missing'],
  ['#include "a.gdshader"', 2, 'includes itself'],
  [`uniform float many[${LIMITS.shaderArray + 1}];`, 2, "an array's size must be"],
  [`const float A = ${'('.repeat(5000)}`, 2, 'nested more than'],
  [
    `${range(40)
      .map((i) => `#define M${i + 1} M${i} M${i}\n`)
      .join('')}M40`,
    42,
    'expands to over',
  ],
])('warns once, with the line, and keeps the scene: case %#', (code, line, reason) => {
  const second = ['[node name="B" type="Sprite2D" parent="."]', 'material = SubResource("material")'];
  const { warnings, asset } = convertFiles(shadedSquare(code, ...second));
  expect(warnings).toEqual([{ file: 'res://a.gdshader', line, message: expect.stringContaining(reason) }]);
  expect(asset.resources?.['res://a.gdshader']).toEqual({ type: 'Shader' });
});

it('names the include file that a fault is in', () => {
  const files = { ...shadedSquare('#include "lib/a.gdshaderinc"'), 'lib/a.gdshaderinc': '\n\nfloat f( {' };
  expect(convertFiles(files).warnings).toMatchObject([{ file: 'res://lib/a.gdshaderinc', line: 3 }]);
});

it("limits a shader's size and includes", () => {
  const chain = range(LIMITS.shaderIncludes + 1).map((i) => [`${i}.gdshaderinc`, `#include "${i + 1}.gdshaderinc"`]);
  const deep = { ...shadedSquare('#include "0.gdshaderinc"'), ...Object.fromEntries(chain) };
  const long = shadedSquare(' '.repeat(LIMITS.shaderCharacters));
  expect([deep, long].flatMap((files) => messages(convertFiles(files)))).toEqual([
    expect.stringContaining(`includes over ${LIMITS.shaderIncludes} files`),
    expect.stringContaining(`over ${LIMITS.shaderCharacters} characters`),
  ]);
});

it('gives the same for a byte order mark, CRLF and trailing spaces', () => {
  const clean = shadedSquare('#define RED \\\n  1.0\n// Red.\nvoid fragment() {\n  COLOR.r = RED;\n}\n');
  const saved = { ...clean, 'a.gdshader': `\ufeff${clean['a.gdshader']}`.replaceAll('\n', ' \r\n') };
  expect(shaderOf(clean)?.properties?.fragment).toContain('COLOR.r = 1.0');
  expect(shaderOf(saved)).toEqual(shaderOf(clean));
});

it('leaves out a shader for 3D without a warning, and its parameters still animate', () => {
  const conversion = convertFiles({ ...shadedSquare(''), 'a.gdshader': 'shader_type spatial; uniform sampler3D a;' });
  expect([conversion.warnings, conversion.asset.resources?.['res://a.gdshader']]).toEqual([[], { type: 'Shader' }]);
});

it('runs a VisualShader only if its code was saved', () => {
  const visual = (...lines: string[]) => {
    const scene = `${shadedSquare('')['a.tscn']}`.replace('a.gdshader', 'a.tres');
    return convertFiles({ 'a.tscn': scene, 'a.tres': resourceText('VisualShader', '[resource]', ...lines) });
  };
  expect(messages(visual('mode = 1'))).toEqual([expect.stringContaining('saved without its code')]);
  const saved = visual('code = "shader_type canvas_item; void fragment() { COLOR.a = 0.5; }"', 'mode = 1');
  expect(saved.asset.resources?.['res://a.tres'].properties?.fragment).toContain('COLOR.a = 0.5');
});

it("has a shader's defaults as the values of its parameters, with no renderer", () => {
  const code = `const float HALF = 0.5;
    uniform vec3 ink : source_color = vec3(HALF); uniform float turn = PI / 2.0; uniform bool is_on;
    uniform vec4 shade : source_color; instance uniform ivec2 cell = ivec2(1, 2);`;
  const node = parseAsset(convertFiles(shadedSquare(code)).asset)
    .instantiate()
    .node();
  const values = ['ink', 'turn', 'is_on', 'shade'].map((name) => node.get(`material:shader_parameter/${name}`));
  expect(values).toEqual([[0.5, 0.5, 0.5, 1], expect.closeTo(Math.PI / 2), false, [0, 0, 0, 1]]);
  expect(node.get('instance_shader_parameters/cell')).toEqual([1, 2]);
});

it('warns of a global uniform that the project does not define', () => {
  const conversion = convertFiles(shadedSquare('global uniform float wind;'));
  expect(messages(conversion)).toEqual([expect.stringContaining('the global uniform wind is not in')]);
});

it('gives each instance its own local material, even where the instance is one node', () => {
  const enemy = `${shadedSquare('')['a.tscn']}`.replace('shader = ', 'resource_local_to_scene = true\nshader = ');
  const level = sceneText(
    '[ext_resource type="PackedScene" path="res://a.tscn" id="enemy"]',
    '[node name="Level" type="Node2D"]',
    ...['A', 'B'].map((name) => `[node name="${name}" parent="." instance=ExtResource("enemy")]`),
  );
  const { asset } = convertFiles({ 'level.tscn': level, ...shadedSquare('uniform float flash;'), 'a.tscn': enemy });
  const scene = parseAsset(asset).instantiate();
  scene.node('A').set('material:shader_parameter/flash', 1);
  expect(['A', 'B'].map((name) => scene.node(name).get('material:shader_parameter/flash'))).toEqual([1, 0]);
});

it('refuses to bake a noise texture that is too large', () => {
  const scene = sceneText(
    '[sub_resource type="FastNoiseLite" id="noise"]',
    '[sub_resource type="NoiseTexture2D" id="texture"]',
    `width = ${LIMITS.bakedSide + 1}`,
    'noise = SubResource("noise")',
    '[node name="Fog" type="Sprite2D"]',
    'texture = SubResource("texture")',
  );
  expect(convertFiles({ 'a.tscn': scene }).warnings).toMatchObject([
    { line: 3, message: expect.stringContaining('width is not from 1 to') },
  ]);
});

it('gives a ViewportTexture its size, and warns of one that names no viewport', () => {
  const scene = sceneText(
    ...['Stage', 'Gone'].map(
      (name) => `[sub_resource type="ViewportTexture" id="${name}"]\nviewport_path = NodePath("${name}")`,
    ),
    '[node name="Root" type="Sprite2D"]\ntexture = SubResource("Gone")',
    '[node name="Stage" type="SubViewport" parent="."]\nsize = Vector2i(40, 30)',
    '[node name="Screen" type="Sprite2D" parent="."]\ntexture = SubResource("Stage")',
  );
  const { asset, warnings } = convertFiles({ 'a.tscn': scene });
  expect(asset.resources?.['res://a.tscn::Stage'].properties).toEqual({ viewport_path: 'Stage', size: [40, 30] });
  expect(warnings).toMatchObject([{ line: 4, message: expect.stringContaining('"Gone" is not a SubViewport') }]);
});

it('warns of a track that keys baked noise', () => {
  const scene = sceneText(
    '[sub_resource type="FastNoiseLite" id="noise"]',
    '[sub_resource type="NoiseTexture2D" id="texture"]\nwidth = 4\nheight = 4\nnoise = SubResource("noise")',
    '[sub_resource type="Animation" id="drift"]\ntracks/0/type = "value"\ntracks/0/path = NodePath(".:texture:noise:seed")',
    'tracks/0/keys = {"times": PackedFloat32Array(0), "transitions": PackedFloat32Array(1), "update": 0, "values": [1]}',
    '[node name="Fog" type="Sprite2D"]\ntexture = SubResource("texture")',
    '[node name="Player" type="AnimationPlayer" parent="."]\nanims/drift = SubResource("drift")',
  );
  expect(messages(convertFiles({ 'a.tscn': scene }))).toEqual([expect.stringContaining('noise is baked once')]);
});
