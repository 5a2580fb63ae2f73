import { fileURLToPath } from 'node:url';
import { labels, richText } from '../../src/controls/index.ts';
import { type AssetJson, behaviours2d, parseAsset, type Scene } from '../../src/index.ts';
import { convertFiles, type Files, readFolder, sceneText } from './projects.ts';

/** The project of the films of text. Its font Blocks has a few capitals, as blocks.ttf and as blocks.fnt. */
export const TEXT_PROJECT: Record<string, Buffer> = readFolder(
  fileURLToPath(new URL('../films/text', import.meta.url)),
);

/** A scene of text with no renderer, after its first frame. */
export function textScene(asset: AssetJson): Scene {
  const scene = parseAsset(asset, { onWarning: () => {} }).instantiate({ use: [...behaviours2d, labels, richText] });
  scene.advance(0);
  return scene;
}

/** A project whose scene is one label in the font at that path. */
export function labelIn(fontPath: string, text: string, files: Files): Files {
  const scene = sceneText(
    `[ext_resource type="FontFile" path="res://${fontPath}" id="font"]`,
    '[node name="Root" type="Label"]',
    'theme_override_fonts/font = ExtResource("font")',
    `text = "${text}"`,
  );
  return { 'label.tscn': scene, ...files };
}

export function richTextAsset(text: string, ...lines: string[]): AssetJson {
  const node = ['[node name="Root" type="RichTextLabel"]', 'offset_right = 200.0', 'offset_bottom = 100.0'];
  const scene = sceneText(...node, 'bbcode_enabled = true', `text = ${JSON.stringify(text)}`, ...lines);
  return convertFiles({ 'rich.tscn': scene, ...TEXT_PROJECT }).asset;
}

/** The binary form of a BMFont with one page, whose characters are rows of an id, an x, a width and an advance. */
export function binaryBmFont(page: string, characters: number[][]): Buffer {
  const shorts = (...values: number[]): Buffer => Buffer.from(Int16Array.from(values).buffer);
  const block = (type: number, body: Buffer): Buffer => Buffer.concat([Buffer.of(type), shorts(body.length, 0), body]);
  const rows = characters.map(([id, x, width, advance]) => shorts(id, 0, x, 1, width, 10, 0, 3, advance, 15 << 8));
  return Buffer.concat([
    Buffer.from('BMF\x03'),
    block(1, shorts(16, 0x40, 100, 0, 0, 0, 0, 0)),
    block(2, Buffer.concat([shorts(17, 13, 256, 16, 1), Buffer.alloc(5)])),
    block(3, Buffer.from(`${page}\0`)),
    block(4, Buffer.concat(rows)),
  ]);
}

/** The import settings that make blocks.png a font of four cells, each 64 by 16. */
export const IMAGE_FONT_IMPORT: string = [
  '[remap]\nimporter="font_data_image"\ntype="FontFile"\n[params]',
  `character_ranges=PackedStringArray("'A'-'C'", "U+20 -60")`,
  'kerning_pairs=PackedStringArray("A BC -5")',
  'columns=4\nrows=1\n',
].join('\n');
