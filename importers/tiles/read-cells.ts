/** The cells of a layer, from each of the forms in which Godot has stored them. */
import { type Cell, createCell, EMPTY_CELL, keyOf } from '../../src/tiles/cell.ts';
import { ImportError, type Place, type Warn } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import { asBytes, asNumber, asNumbers } from '../variant.ts';

/** Every form is a row of 16-bit numbers for each cell: its x and y, and then these. */
interface CellFormat {
  /** How many follow the coordinates. */
  size: number;
  cell(...numbers: number[]): Cell;
}

/** 65535 is how -1 is stored. */
const signed = (number: number): number => (number << 16) >> 16;

const GODOT_4: CellFormat = {
  size: 4,
  cell: (source, x, y, alternative) => createCell(signed(source), signed(x), signed(y), signed(alternative)),
};

/** A tile's id has 29 bits. The three above it are the flips, which we keep as the number of an alternative. */
const GODOT_3: CellFormat = {
  size: 4,
  cell: (low, high, x = 0, y = 0) => createCell(low | ((high & 0x1fff) << 16), signed(x), signed(y), high >> 13),
};

/** By a TileMap's `format`. The first is from before there were autotiles. */
const TILE_MAP_FORMATS: CellFormat[] = [{ ...GODOT_3, size: 2 }, GODOT_3, GODOT_4];
const LAYER_FORMATS: CellFormat[] = [GODOT_4];

/** A node's stored properties, and where it is declared. */
export interface StoredLayers {
  type: string;
  properties: StoredProperties;
  place: Place;
}

/** Whether a TileMap has its cells, and so its tile set, as Godot 3 keeps them. */
export function isGodot3TileMap({ type, properties }: StoredLayers): boolean {
  return type === 'TileMap' && formatOf(properties) < TILE_MAP_FORMATS.indexOf(GODOT_4);
}

function formatOf(properties: StoredProperties): number {
  return asNumber(properties.get('format')) ?? (properties.has('tile_data') ? 0 : TILE_MAP_FORMATS.indexOf(GODOT_4));
}

function readRows(numbers: Uint16Array, format: CellFormat, place: Place, warn: Warn): Map<number, Cell> {
  const stride = 2 + format.size;
  if (numbers.length / stride > LIMITS.cells) {
    throw new ImportError(place, `a layer of this tile map has over ${LIMITS.cells} cells.`);
  }
  const cells = new Map<number, Cell>();
  for (let at = 0; at + stride <= numbers.length; at += stride) {
    const key = keyOf(signed(numbers[at]), signed(numbers[at + 1]));
    const cell = format.cell(...numbers.subarray(at + 2, at + stride));
    if (cell === EMPTY_CELL) cells.delete(key);
    else cells.set(key, cell);
  }
  if (numbers.length % stride !== 0) warn(place, 'the cells of this tile map are cut short, so some may be missing.');
  return cells;
}

/** Bytes or 32-bit numbers, as little-endian 16-bit ones. */
function halfWords(data: Variant): Uint16Array | undefined {
  const [bytes, words] = [asBytes(data), asNumbers(data)];
  const numbers = new Uint16Array(bytes ? bytes.length >> 1 : (words?.length ?? 0) * 2);
  if (bytes) return numbers.map((_, i) => bytes[2 * i] | (bytes[2 * i + 1] << 8));
  return words && numbers.map((_, i) => words[i >> 1] >> (i % 2 === 0 ? 0 : 16));
}

/** The cells of each layer that stores any, by the start of the names of that layer's properties, such as `layer_1/`. */
export function readCells(node: StoredLayers, warn: Warn): Map<string, Map<number, Cell>> {
  const { type, properties, place } = node;
  const isTileMap = type === 'TileMap';
  const storedName = isTileMap ? /^(layer_\d+\/)?tile_data$/ : /^tile_map_data$/;
  const layers = new Map<string, Map<number, Cell>>();
  for (const [name, data] of properties) {
    if (!storedName.test(name)) continue;
    const numbers = halfWords(data);
    if (numbers?.length === 0) continue;
    const version = isTileMap ? formatOf(properties) : (numbers?.[0] ?? 0);
    const format = (isTileMap ? TILE_MAP_FORMATS : LAYER_FORMATS)[version];
    const prefix = isTileMap ? `${/^layer_\d+/.exec(name)?.[0] ?? 'layer_0'}/` : '';
    if (numbers && format) layers.set(prefix, readRows(numbers.subarray(isTileMap ? 0 : 1), format, place, warn));
    else warn(place, `"${name}" holds cells in a form that we do not know, so they are left out.`);
  }
  return layers;
}
