import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { convertFiles, type Files, messages, sceneText } from '../../test/support/projects.ts';

/** Converts a scene whose root refers to the last of the declarations, which has the id "it". */
function holding(declarations: string[], files: Files = {}) {
  const kind = declarations.findLast((line) => line.startsWith('['))?.startsWith('[ext') ? 'Ext' : 'Sub';
  const scene = sceneText(...declarations, '[node name="A" type="Node"]', `thing = ${kind}Resource("it")`);
  const conversion = convertFiles({ 'hero/a.tscn': scene, ...files });
  const resources = conversion.asset.resources ?? {};
  return { ...conversion, resources, it: Object.values(resources)[0], warnings: messages(conversion) };
}

const external = (type: string, path: string, id = 'it') =>
  `[ext_resource type="${type}" path="res://${path}" id="${id}"]`;
const embedded = (type: string, id = 'it') => `[sub_resource type="${type}" id="${id}"]`;
const content = (url = '') => Buffer.from(url.split(',')[1], 'base64');

it('follows resources to their pictures, with encoded URLs', () => {
  const name = 'art/é #1?.PNG';
  const declarations = [external('Texture2D', name, 'sheet'), embedded('AtlasTexture'), 'atlas = ExtResource("sheet")'];
  const { resources, media } = holding(declarations, { [name]: '' });
  expect(resources).toEqual({
    'res://hero/a.tscn::it': { type: 'AtlasTexture', properties: { atlas: { resource: `res://${name}` } } },
    [`res://${name}`]: { type: 'CompressedTexture2D', url: '../art/%C3%A9%20%231%3F.PNG' },
  });
  expect(media).toEqual([name]);
});

it.each([
  ['a.svg', 'svg/scale=2.0', { scale: 2 }],
  ['a.ogg', 'loop=true\nloop_offset=0.5', { loop: true, loop_offset: 0.5 }],
  ['a.mp3', 'loop=true\nbpm=90\nbeat_count=8', { loop: true, bpm: 90, beat_count: 8 }],
  ['a.png', 'mipmaps/generate=true', { mipmaps: true }],
])('takes the import settings of %s', (name, settings, expected) => {
  const files = { [name]: '', [`${name}.import`]: `[params]\n${settings}` };
  expect(holding([external('Resource', name)], files).it.properties).toEqual(expected);
});

it.each([
  ['a.png', {}, 'res://a.png is missing'],
  ['a.png', { 'a.png': 'version https://git-lfs.github.com/spec/v1' }, 'Git LFS pointer'],
  ['a.tga', { 'a.tga': '' }, 'browsers cannot show'],
])('keeps the path of an unusable %s, and warns', (name, files, reason) => {
  const { resources, warnings } = holding([external('Texture2D', name)], files);
  expect(resources).toEqual({ [`res://${name}`]: { type: 'CompressedTexture2D' } });
  expect(warnings).toEqual([expect.stringContaining(reason)]);
});

it.each([
  ['Script', 'a.gd'],
  ['PackedScene', 'bullet.tscn'],
])('is silent about a missing %s', (type, name) => {
  expect(holding([external(type, name)])).toMatchObject({ it: { type }, warnings: [] });
});

it('leaves out source code, and the pictures of 3D materials', () => {
  expect(holding([embedded('GDScript'), 'script/source = "extends Node\n[a]\n"']).it).toEqual({ type: 'GDScript' });
  const material = [
    external('Texture2D', 'a.png', 'a'),
    embedded('StandardMaterial3D'),
    'albedo_texture = ExtResource("a")',
  ];
  const { resources, media } = holding(material, { 'a.png': '' });
  expect([resources['res://a.png'], media]).toEqual([{ type: 'CompressedTexture2D' }, []]);
});

it('only warns about a broken resource that no animation needs', () => {
  const { warnings } = holding([external('Material', 'a.tres')], { 'a.tres': '[gd_resource type=' });
  expect(warnings).toEqual([expect.stringContaining('cut short')]);
});

it('finds the source of a texture that names only its imported copy', () => {
  const copy = `res://.godot/imported/a.png-${'0'.repeat(32)}.ctex`;
  const files = { 'x/a.png': '', 'y/a.png': '', 'y/a.png.import': `[remap]\npath="${copy}"` };
  expect(holding([embedded('CompressedTexture2D'), `load_path = "${copy}"`], files).it.url).toBe('../y/a.png');
});

it('is silent about a texture that names no picture', () => {
  expect(holding([embedded('CompressedTexture2D')]).warnings).toEqual([]);
});

it('turns an embedded image into a PNG', () => {
  const data = 'data = {"data": PackedByteArray(1, 2, 3, 4, 5, 6), "format": "RGB8", "width": 2, "height": 1}';
  const { url } = holding([embedded('Image', 'a'), data, embedded('ImageTexture'), 'image = SubResource("a")']).it;
  expect([...PNG.sync.read(content(url)).data]).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
});

it('turns embedded samples into a WAV file, and reports those that are damaged', () => {
  const sound = [embedded('AudioStreamWAV'), 'data = PackedByteArray(0, 255)', 'mix_rate = 8000'];
  expect(content(holding(sound).it.url).toString('hex')).toBe(
    '524946462600000057415645666d74201000000001000100401f0000401f0000010008006461746102000000807f',
  );
  expect(holding([...sound, 'format = 3']).warnings).toEqual([expect.stringContaining('is damaged')]);
});

it('uses nearest filtering for a Godot 3 scene whose pictures are unfiltered', () => {
  const scene = `[gd_scene format=2]\n${external('Texture', 'a.png')}\n[node name="A" type="Polygon2D"]\ntexture = ExtResource("it")`;
  const filter = (flag: boolean) =>
    convertFiles({ 'a.tscn': scene, 'a.png': '', 'a.png.import': `[params]\nflags/filter=${flag}` }).asset
      .textureFilter;
  expect([filter(false), filter(true)]).toEqual([0, undefined]);
});
