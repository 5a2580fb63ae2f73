import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { convertFiles, type Files, sceneText } from '../../test/support/projects.ts';
import { binaryBmFont, IMAGE_FONT_IMPORT, labelIn, TEXT_PROJECT, textScene } from '../../test/support/text.ts';
import { convertFile } from '../node.ts';

const FNT = `${TEXT_PROJECT['blocks.fnt']}`;

function measure(font: string, text: string, files: Files) {
  const conversion = convertFiles(labelIn(font, text, { 'blocks.png': TEXT_PROJECT['blocks.png'], ...files }));
  return [
    textScene(conversion.asset).node().get('size'),
    conversion.warnings.map(({ file, message }) => `${file}: ${message}`),
  ];
}

it.each([
  ['as it is written', FNT],
  ['with a byte order mark and CRLF', `\ufeff${FNT.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${FNT}`, 'utf16le')],
  ['with its columns lined up', FNT.replaceAll(' ', ' \t ')],
])('reads a BMFont %s', (_, content) => {
  // The advances are 8, 12 and 8, and both pairs kern by -2.
  expect(measure('a.fnt', 'AVA', { 'a.fnt': content })).toEqual([[24, 17], []]);
});

it('reads a binary BMFont', () => {
  const font = binaryBmFont('blocks.png', [
    [65, 1, 6, 8],
    [66, 9, 6, 11],
  ]);
  expect(measure('a.fnt', 'ABB', { 'a.fnt': font })).toEqual([[30, 17], []]);
});

it('reads a picture that is imported as a font', () => {
  expect(measure('blocks.png', 'AB A', { 'blocks.png.import': IMAGE_FONT_IMPORT })).toEqual([[3 * 64 - 5 + 4, 16], []]);
});

it.each([
  ['a.ttf', TEXT_PROJECT['blocks.ttf'].subarray(0, 200), /a\.ttf.*cannot be read/],
  ['a.fnt', '<?xml version="1.0"?><font/>', /a\.fnt.*not a BMFont file/],
  ['a.fnt', FNT.replace('blocks.png', 'gone.png'), /gone\.png.*missing/],
  ['a.fnt', FNT.replace('blocks.png', '../../secret.png'), /outside the project/],
])('warns of a broken %s, and measures in the default font', (path, content, warning) => {
  expect(measure(path, 'AVA', { [path]: content })).toEqual([[32, 23], [expect.stringMatching(warning)]]);
});

it("uses the project's own default font, with all that its variation says", () => {
  const variation = [
    '[gd_resource type="FontVariation" format=3]',
    '[ext_resource type="FontFile" path="res://a.ttf" id="1"]',
    '[resource]\nbase_font = ExtResource("1")\nspacing_top = 5',
  ];
  const { asset } = convertFiles({
    'label.tscn': '[gd_scene format=3]\n[node name="Root" type="Label"]\ntext = "HI"',
    'project.godot': 'config_version=5\n[gui]\ntheme/custom_font="res://font.tres"',
    'font.tres': variation.join('\n'),
    'a.ttf': TEXT_PROJECT['blocks.ttf'],
  });
  expect(textScene(asset).node().get('size')).toEqual([12, 18 + 5]);
});

it('adds the alphabets of the default font that a scene uses, with its licence', async () => {
  const added: string[] = [];
  const addedFileUrl = ({ name }) => `${added.push(name)}`;
  await convertFile(fileURLToPath(new URL('../../test/films/text/label-sizes.tscn', import.meta.url)), {
    addedFileUrl,
  });
  expect(added.sort()).toEqual(['open-sans-LICENSE.txt', 'open-sans-cyrillic.woff2', 'open-sans-latin.woff2']);
});

it('mends a character map whose last entry names no glyph of the font, which browsers refuse', () => {
  const sound = Buffer.from(TEXT_PROJECT['blocks.ttf']);
  const cmap = sound.readUInt32BE(sound.indexOf('cmap') + 8);
  const map = cmap + sound.readUInt32BE(cmap + 8);
  const faulty = Buffer.from(sound);
  faulty.writeUInt16BE(5000, map + 14 + 3 * sound.readUInt16BE(map + 6));
  const urlsOf = (font) =>
    Object.values(convertFiles(labelIn('a.ttf', 'A', { 'a.ttf': font })).asset.resources).map(({ url }) => url);
  expect(urlsOf(sound)).toContain('a.ttf');
  expect(urlsOf(faulty)).toContain(`data:font/ttf;base64,${sound.toString('base64')}`);
});

it('reads the font size of a theme in the binary format', () => {
  const scene = sceneText(
    '[ext_resource type="Theme" path="res://big.theme" id="1"]',
    '[node name="Root" type="Label"]\ntheme = ExtResource("1")',
  );
  const { asset } = convertFiles({ 'label.tscn': scene, 'big.theme': TEXT_PROJECT['big.theme'] });
  expect(textScene(asset).node().get('size')).toEqual([1, 45]);
});
