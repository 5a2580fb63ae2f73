import type { Rectangle } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import { type Cell, mirrorOf, TRANSFORM_FLIP_H, TRANSFORM_FLIP_V, TRANSFORM_TRANSPOSE } from '../../tiles/cell.ts';
import { type Grid, TILE_SHAPES } from '../../tiles/grid.ts';
import type { TileData } from '../../tiles/tile-data.ts';
import type { TileSet } from '../../tiles/tile-set.ts';
import type { SceneItems } from '../scene-items.ts';
import { sheetOf, type TileSheet } from './tile-sheet.ts';

/** The corners of a quad, in order around it, as fractions of its size. */
export const CORNERS: readonly number[] = [0, 0, 1, 0, 1, 1, 0, 1];

/** How a tile is drawn with one combination of a cell's flips. */
export class Stamp {
  readonly data: TileData;
  readonly sheet: TileSheet;
  /** Where each of its frames lies in the sheet. */
  readonly regions: readonly Rectangle[];
  /** The corners of its quad, from the cell's centre. */
  readonly corners: Float32Array = new Float32Array(8);
  /** Whether it may cover some of another cell's tile. Only then does it matter which is drawn first. */
  readonly overhangs: boolean;
  readonly isTinted: boolean;
  /** The seconds that its animation takes. */
  readonly length: number;

  constructor(data: TileData, cellBits: number, sheet: TileSheet, grid: Grid) {
    const { flipH, flipV, transpose, textureOrigin, tile } = data;
    this.data = data;
    this.sheet = sheet;
    this.regions = sheet.regionsOf(tile);
    this.isTinted = data.modulate.some((channel) => channel !== 1);
    this.length = tile.durations.slice(0, this.regions.length).reduce((sum, duration) => sum + duration, 0);
    const ownBits =
      (flipH ? TRANSFORM_FLIP_H : 0) | (flipV ? TRANSFORM_FLIP_V : 0) | (transpose ? TRANSFORM_TRANSPOSE : 0);
    const [own, cell] = [mirrorOf(ownBits), mirrorOf(cellBits)];
    const { width, height } = this.regions[0];
    // The tile's own flips turn its picture in place. The cell's also move the origin.
    for (let i = 0; i < CORNERS.length; i += 2) {
      const [u, v] = [(CORNERS[i] - 0.5) * width, (CORNERS[i + 1] - 0.5) * height];
      const [x, y] = [own[0] * u + own[2] * v - textureOrigin[0], own[1] * u + own[3] * v - textureOrigin[1]];
      this.corners.set([cell[0] * x + cell[2] * y, cell[1] * x + cell[3] * y], i);
    }
    const isOutside = (offset: number, i: number): boolean => Math.abs(offset) > (i % 2 ? grid.height : grid.width) / 2;
    this.overhangs = grid.shape !== TILE_SHAPES.square || this.corners.some(isOutside);
  }

  /** Which frame shows so many seconds into the animation. */
  frameAt(seconds: number): number {
    const { durations } = this.data.tile;
    let left = seconds - Math.floor(seconds / this.length) * this.length;
    let frame = 0;
    while (frame < this.regions.length - 1 && left >= durations[frame]) left -= durations[frame++];
    return frame;
  }
}

/** The stamps of one tile set, for one layer. */
export class Stamps {
  /** `undefined` for a cell that draws nothing. */
  readonly of: (cell: Cell) => Stamp | undefined;
  /** No tile reaches further from the centre of its cell than this. */
  readonly reach: number;

  constructor(tileSet: TileSet, scene: SceneItems) {
    this.reach = reachOf(tileSet);
    this.of = memoize((cell: Cell) => {
      const data = tileSet.tileOf(cell);
      const sheet = data && sheetOf(data.tile.atlas, scene);
      return data && sheet?.regionsOf(data.tile).length
        ? new Stamp(data, cell.alternative, sheet, tileSet.grid)
        : undefined;
    });
  }
}

const reachOf = memoize(({ tiles }: TileSet) => {
  let reach = 0;
  for (const { tile, textureOrigin } of tiles) {
    const { regionSize, separation } = tile.atlas;
    const side = Math.max(...tile.size.map((squares, axis) => squares * (regionSize[axis] + separation[axis])));
    reach = Math.max(reach, side / 2 + Math.max(...textureOrigin.map(Math.abs)));
  }
  return reach;
});
