import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { parseAsset } from '../../src/index.ts';
import { tileLayerOf } from '../../src/tiles/index.ts';
import { convertFiles, messages, readFolder } from '../../test/support/projects.ts';

const files = readFolder(fileURLToPath(new URL('../../test/films/tiles', import.meta.url)));

/** Converts a scene after an edit to one file. */
function edited(scene: string, file: string, from: RegExp | string, to: string) {
  const text = files[file].toString().replace(from, to);
  expect(text).not.toBe(files[file].toString());
  const conversion = convertFiles({ ...files, [file]: text }, scene);
  const layer = tileLayerOf(parseAsset(conversion.asset).instantiate().node('Tiles'));
  return { warnings: messages(conversion), layer };
}

it('converts a level with no warning and no note, and lists its picture', () => {
  expect(convertFiles(files, 'looks.tscn')).toMatchObject({ warnings: [], notes: [], media: ['atlas.png'] });
});

it('reads cells that are written as numbers, as Godot 4.3 may', () => {
  const numbers = 'PackedByteArray(0, 0, 255, 255, 2, 0, 3, 0, 1, 0, 0, 0, 0, 16)';
  const { layer, warnings } = edited('looks.tscn', 'looks.tscn', /PackedByteArray\(.*\)/, numbers);
  expect([layer.getUsedCells(), layer.isCellFlippedH([-1, 2]), warnings]).toEqual([[[-1, 2]], true, []]);
});

it.each([
  ['PackedByteArray(0, 0, 1, 0, 2, 0, 3, 0, 1, 0, 0, 0, 0, 0, 5, 0)', 'cut short', [[1, 2]]],
  ['PackedByteArray(9, 0, 1, 0, 2, 0, 3, 0, 1, 0, 0, 0, 0, 0)', 'a form that we do not know', []],
  ['"cells"', 'a form that we do not know', []],
])('warns of the cells %s, and keeps what it can', (data, warning, cells) => {
  const { layer, warnings } = edited('looks.tscn', 'looks.tscn', /PackedByteArray\(.*\)/, data);
  expect([warnings, layer.getUsedCells()]).toEqual([[expect.stringContaining(warning)], cells]);
});

it('keeps the cells and the other nodes when the tile set cannot be read', () => {
  const { layer, warnings } = edited('looks.tscn', 'tiles.tres', '[resource]', '[resource]\nbroken = Vector2(');
  expect([warnings.length, layer.getCellSourceId([0, 0]), layer.getCellTileData([0, 0])]).toEqual([1, 3, null]);
});

it('keeps the other sources when one is of the wrong class', () => {
  const { layer, warnings } = edited('scenes.tscn', 'tiles.tres', 'TileSetScenesCollectionSource"', 'Curve"');
  expect(warnings).toEqual(['this Curve is used as a source of tiles, and is left out.']);
  expect(layer.getCellTileData([1, 0]).getCustomData('ground')).toBe('ice');
});

it('stops at a scene tile that holds itself', () => {
  const { layer, warnings } = edited('scenes.tscn', 'tiles.tres', 'prop.tscn', 'scenes.tscn');
  expect([layer.node.getChildren().length, warnings]).toEqual([8, [expect.stringContaining('within itself')]]);
});

it('refuses numbers past the limits at once', () => {
  const { warnings } = edited('looks.tscn', 'tiles.tres', 'animation_frame_1/', 'animation_frame_999999999/');
  expect(warnings).toEqual([expect.stringContaining('past the limit of 1000')]);
  expect(() => edited('old-map.tscn', 'old-map.tscn', 'layer_1/', 'layer_1000/')).toThrow(/over 1000 layers/);
});
