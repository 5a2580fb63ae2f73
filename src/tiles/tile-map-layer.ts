import { fail } from '../base/errors.ts';
import { memoize } from '../base/memoize.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Asset } from '../scene/asset.ts';
import { toValue } from '../values/value.ts';
import { isVector } from './baked.ts';
import {
  type Cell,
  createCell,
  EMPTY_CELL,
  keyOf,
  type Pair,
  TRANSFORM_FLIP_H,
  TRANSFORM_FLIP_V,
  TRANSFORM_TRANSPOSE,
  xOf,
  yOf,
} from './cell.ts';
import { Cells, emptyExtent, growExtent } from './cells.ts';
import type { Grid } from './grid.ts';
import { unpackCells } from './packed-cells.ts';
import { SceneTiles } from './scene-tiles.ts';
import { StoredCells } from './stored-cells.ts';
import type { TileData } from './tile-data.ts';
import { type TileSet, tileSetOf } from './tile-set.ts';

/** A cell's coordinates, or a point. */
export type Coords = readonly number[] | { readonly x: number; readonly y: number };

/** By a node and the prefix of one of its layers. Every copy of the asset shares them. */
const storedCellsOf = memoize((_: NodeData) => new Map<string, StoredCells>());

function storedCells({ data, instance }: SceneNode, prefix: string): StoredCells {
  const byPrefix = storedCellsOf(data);
  try {
    if (!byPrefix.has(prefix))
      byPrefix.set(prefix, unpackCells(`${data.get(`${prefix}packed_cells`) ?? ''}`, new StoredCells()));
  } catch (error) {
    instance.template.warn(`The cells of "${data.path}" are left out. ${(error as Error).message}`);
    byPrefix.set(prefix, new StoredCells());
  }
  return byPrefix.get(prefix) as StoredCells;
}

function pointOf(given: Coords): Pair {
  const pair = Array.isArray(given) ? given : toValue(given);
  return isVector(pair, 2)
    ? pair
    : fail(`Expected two finite numbers, as in [x, y], but got ${JSON.stringify(given)}.`);
}

/** As when GDScript makes a Vector2i of a Vector2, fractions are cut off. */
function wholeOf(given: Coords): Pair {
  return pointOf(given).map((number) => Math.trunc(number) + 0);
}

function idOf(given: number): number {
  return Number.isFinite(given) ? Math.trunc(given) : fail(`An id must be a number, not ${JSON.stringify(given)}.`);
}

/**
 * The cells of a TileMapLayer node, or of one layer of a TileMap, with Godot's methods. `tileLayerOf(node)` gives it.
 * An edit belongs to this copy of the scene alone.
 */
export class TileMapLayer {
  // Add these to an alternative's id to mirror the tile in one cell.
  static readonly TRANSFORM_FLIP_H: number = TRANSFORM_FLIP_H;
  static readonly TRANSFORM_FLIP_V: number = TRANSFORM_FLIP_V;
  static readonly TRANSFORM_TRANSPOSE: number = TRANSFORM_TRANSPOSE;

  readonly node: SceneNode;
  /** @internal What the names of its properties start with: nothing, or `layer_0/` in a TileMap. */
  readonly prefix: string;
  /** @internal */
  readonly cells: Cells;
  /** @internal */
  readonly scenes: SceneTiles;
  #usedRect: { version: number; rect: number[] } | undefined;

  /** @internal */
  constructor(node: SceneNode, prefix: string) {
    this.node = node;
    this.prefix = prefix;
    this.cells = new Cells(storedCells(node, prefix));
    this.scenes = new SceneTiles(this);
  }

  /** @internal */
  get tileSet(): TileSet | undefined {
    const resource = propertiesOf(this.node.instance).resource(this.node.data, 'tile_set');
    return resource && tileSetOf(resource);
  }

  /** @internal */
  number(name: string, byDefault = 0): number {
    return propertiesOf(this.node.instance).number(this.node.data, this.prefix + name, byDefault);
  }

  /** @internal */
  flag(name: string, byDefault = false): boolean {
    return this.number(name, Number(byDefault)) !== 0;
  }

  /** Without a source or atlas coordinates, it erases the cell. A scene tile has `[0, 0]`, and its id as the alternative. */
  setCell(coords: Coords, sourceId = -1, atlasCoords: Coords = [-1, -1], alternativeTile = 0): void {
    const [x, y] = wholeOf(coords);
    const [atlasX, atlasY] = wholeOf(atlasCoords);
    const cell = createCell(idOf(sourceId), atlasX, atlasY, idOf(alternativeTile));
    if (this.cells.set(x, y, cell)) this.scenes.replace(keyOf(x, y));
  }

  eraseCell(coords: Coords): void {
    this.setCell(coords);
  }

  clear(): void {
    this.cells.clear();
    this.scenes.replaceAll();
  }

  /** Lets `setCell` place a scene tile, given the asset that was converted from that tile's scene. */
  addSceneAsset(asset: Asset): void {
    this.scenes.assets.set(asset.source, asset);
  }

  /** -1 for an empty cell. */
  getCellSourceId(coords: Coords): number {
    return this.#cell(coords).source;
  }

  getCellAtlasCoords(coords: Coords): number[] {
    const { atlasX, atlasY } = this.#cell(coords);
    return [atlasX, atlasY];
  }

  /** It includes the cell's flips. */
  getCellAlternativeTile(coords: Coords): number {
    return this.#cell(coords).alternative;
  }

  /** `null` for an empty cell, a scene tile, and a tile that the tile set lacks. */
  getCellTileData(coords: Coords): TileData | null {
    return this.tileSet?.tileOf(this.#cell(coords)) ?? null;
  }

  isCellFlippedH(coords: Coords): boolean {
    return (this.#cell(coords).alternative & TRANSFORM_FLIP_H) !== 0;
  }

  isCellFlippedV(coords: Coords): boolean {
    return (this.#cell(coords).alternative & TRANSFORM_FLIP_V) !== 0;
  }

  isCellTransposed(coords: Coords): boolean {
    return (this.#cell(coords).alternative & TRANSFORM_TRANSPOSE) !== 0;
  }

  getUsedCells(): number[][] {
    return this.getUsedCellsById();
  }

  /** An identifier that is left out, or is -1, matches any. */
  getUsedCellsById(sourceId = -1, atlasCoords: Coords = [-1, -1], alternativeTile = -1): number[][] {
    const [atlasX, atlasY] = wholeOf(atlasCoords);
    const matches = (cell: Cell): boolean =>
      (sourceId === EMPTY_CELL.source || sourceId === cell.source) &&
      ((atlasX === EMPTY_CELL.atlasX && atlasY === EMPTY_CELL.atlasY) ||
        (atlasX === cell.atlasX && atlasY === cell.atlasY)) &&
      (alternativeTile === EMPTY_CELL.alternative || alternativeTile === cell.alternative);
    const keys = this.cells.keys().filter((key) => matches(this.cells.atKey(key)));
    return keys.map((key) => [xOf(key), yOf(key)]);
  }

  /** The x, y, width and height of the block that holds all used cells. */
  getUsedRect(): number[] {
    const { version } = this.cells;
    if (this.#usedRect?.version !== version) this.#usedRect = { version, rect: usedRectOf([this]) };
    return [...this.#usedRect.rect];
  }

  /** The cell at a point in the node's space. */
  localToMap(localPosition: Coords): number[] {
    const [x, y] = pointOf(localPosition);
    return this.#grid()
      .cellAt(x, y)
      .map((coordinate) => coordinate + 0);
  }

  /** The centre of a cell, in the node's space. */
  mapToLocal(mapPosition: Coords): number[] {
    const [x, y] = wholeOf(mapPosition);
    return [this.#grid().centerX(x, y), this.#grid().centerY(x, y)];
  }

  /** `neighbor` is a value of Godot's `TileSet.CellNeighbor`. */
  getNeighborCell(coords: Coords, neighbor: number): number[] {
    return [...this.#grid().neighbor(wholeOf(coords), neighbor)];
  }

  /** The cells that share a side with this one, used or not. */
  getSurroundingCells(coords: Coords): number[][] {
    return this.#grid()
      .surrounding(wholeOf(coords))
      .map((cell) => [...cell]);
  }

  #cell(coords: Coords): Cell {
    const [x, y] = wholeOf(coords);
    return this.cells.get(x, y);
  }

  #grid(): Grid {
    return this.tileSet?.grid ?? fail(`"${this.node.path}" has no tile set.`);
  }
}

export function usedRectOf(layers: readonly TileMapLayer[]): number[] {
  const used = emptyExtent();
  for (const { cells } of layers) for (const key of cells.keys()) growExtent(used, xOf(key), yOf(key));
  const { left, top, right, bottom } = used;
  return left > right ? [0, 0, 0, 0] : [left, top, right - left + 1, bottom - top + 1];
}
