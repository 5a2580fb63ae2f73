import { expect, it } from 'vitest';
import { richTextAsset, textScene } from '../../test/support/text.ts';
import { parseColor } from '../text/bbcode/color.ts';
import { richTextLabel } from './rich-text-label.ts';

const sceneOf = (text: string, ...lines: string[]) => textScene(richTextAsset(text, ...lines));

// Godot 4.6.3 gave these in a control 200 wide with a line separation of 100: the text, the height, the width, and where
// the first glyph is.
it.each([
  ['', '', 100, 0, undefined],
  ['a\n', 'a\n', 223, 10, 0],
  ['[center]a[/center]b', 'ab', 123, 20, 90],
  ['a[center]b[/center]', 'ab', 246, 10, 0],
  ['[b][center]a[/center][/b]', 'a', 123, 10, 0],
  ['[font_size=30][center]a[/center][/font_size]', 'a', 242, 17, 91],
  ['[indent][indent]a', 'a', 223, 43, 33],
  ['[ul]\na\nb\n[/ul]\nc', 'a\nb\nc', 369, 37, 27],
  ['[ol]a[ol]b\nc[/ol]d[/ol]', 'ab\nc\nd\n', 592, 75, 34],
  ['[hr]', ' ', 102, 180, 10],
  ['[font_size=40]a\n[/font_size]b', 'a\nb', 278, 23, 0],
  ['[b]a[/i]b[/b]', 'a[/i]b', 123, 43, 0],
  ['[x y=1]a[/x]', '[x y=1]a[/x]', 123, 86, 0],
  ['a[b', 'a[b', 123, 25, 0],
  ['[table=2][cell]aa[/cell][cell]b\nb[/cell][cell]c[/cell][/table]x', 'aab\nbcx', 275, 44, 0],
])('sets %j as Godot does', (text, ...expected) => {
  const node = sceneOf(text, 'theme_override_constants/line_separation = 100', 'scroll_active = false').node();
  const first = node.stateOf(richTextLabel).shown.lines.find(({ line }) => line.width > 0);
  const figures = ['get_parsed_text', 'get_content_height', 'get_content_width'].map((method) => node.call(method));
  expect([...figures, first?.x]).toEqual(expected);
});

it("reads colours by Godot's names and by their digits", () => {
  const texts = ['Web Green', 'green', 'transparent', '#f008', '00ff00', 'constructor', '#12345'];
  expect(texts.map((text) => parseColor(text)?.map((channel) => Math.round(channel * 255)))).toEqual([
    [0, 128, 0, 255],
    [0, 255, 0, 255],
    [255, 255, 255, 0],
    [255, 0, 0, 136],
    [0, 255, 0, 255],
    undefined,
    undefined,
  ]);
});

it('keeps what is added as text from being read as tags, and a snapshot keeps what was added', () => {
  const scene = sceneOf('[b]Log:');
  const node = scene.node();
  node.call('add_text', ' [img]x[/img]');
  node.call('append_text', '[/b][i]!');
  const snapshot = JSON.parse(JSON.stringify(scene.snapshot()));
  node.set('text', 'New');
  expect(node.call('get_parsed_text')).toBe('New');
  scene.restore(snapshot);
  expect([node.call('get_parsed_text'), scene.asset.warnings]).toEqual(['Log: [img]x[/img]!', []]);
});

it('takes in the files that tags name, and names no others', () => {
  const scene = sceneOf('[img]disc.png[/img]');
  expect(scene.node().call('get_total_character_count')).toBe(1);
  scene.node().set('text', '[img]res://blocks.png[/img]a');
  expect(scene.node().call('get_parsed_text')).toBe('a');
  expect(scene.asset.warnings).toEqual([expect.stringContaining('"res://blocks.png", but the asset has no such')]);
});

it('shows the content of an effect that a script defines, and says so', () => {
  const scene = sceneOf('[ghost span=2]Boo[/ghost] [1]', 'custom_effects = [null]');
  expect(scene.node().call('get_parsed_text')).toBe('Boo [1]');
  expect(scene.asset.warnings).toEqual([expect.stringContaining('an effect that a script defines')]);
});

it.each([
  ['x'.repeat(100_001), 100_000, /over 100000 characters/],
  [`${'[u]'.repeat(101)}x`, 4, /tags nested over 100 deep/],
  [`${'[table=1][cell]'.repeat(3)}x`, 16, /tables nested over 2 deep/],
])('says where it stops reading: %#', (text, count, warning) => {
  const scene = sceneOf('');
  scene.node().set('text', text);
  expect(scene.node().call('get_total_character_count')).toBe(count);
  expect(scene.asset.warnings).toEqual([expect.stringMatching(warning)]);
});

it('runs the clock of its effects only while it shows, and apart from other copies', () => {
  const scene = sceneOf('[wave]a');
  const other = scene.asset.instantiate({ use: [{ name: 'rich text', classes: [richTextLabel] }] });
  scene.advance(0.05);
  scene.node().set('visible', false);
  scene.advance(0.05);
  expect([scene, other].map((copy) => copy.node().getStored('effect_time'))).toEqual([0.05, 0]);
});
