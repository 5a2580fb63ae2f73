import { type Cell, mirrorOf, type Pair, xOf, yOf } from './cell.ts';
import type { Extent } from './cells.ts';
import type { TileData } from './tile-data.ts';
import type { TileMapLayer } from './tile-map-layer.ts';

/** A cell that has a tile of an atlas. */
export interface PlacedTile {
  readonly coords: Pair;
  readonly cell: Cell;
  readonly data: TileData;
  /** From the tile's space, around its centre, to the layer's. It includes the cell's flips. */
  readonly transform: number[];
}

/** The tiles of a layer that pass a test. With an area, in the layer's space, only those whose centres are in or next to it. */
export function placedTiles(layer: TileMapLayer, isWanted: (data: TileData) => boolean, area?: Extent): PlacedTile[] {
  const { cells, tileSet } = layer;
  if (!tileSet || !layer.flag('enabled', true)) return [];
  const { grid } = tileSet;
  const tiles: PlacedTile[] = [];
  for (const key of area ? cells.keysIn(grid.blockAround(area)) : cells.keys()) {
    const cell = cells.atKey(key);
    const data = tileSet.tileOf(cell);
    if (!data || !isWanted(data)) continue;
    const [x, y] = [xOf(key), yOf(key)];
    tiles.push({
      coords: [x, y],
      cell,
      data,
      transform: [...mirrorOf(cell.alternative), grid.centerX(x, y), grid.centerY(x, y)],
    });
  }
  return tiles;
}
