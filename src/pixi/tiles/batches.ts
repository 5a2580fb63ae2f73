/**
 * The order in which a layer's cells are drawn.
 *
 * Godot draws them in batches. In a y-sorted layer a batch is all the cells that sort at one height. Otherwise it is a
 * square block of cells, a quadrant, and those go from the top down and from right to left. Within a batch, cells go
 * by x and then by y.
 */
import { xOf, yOf } from '../../tiles/cell.ts';
import type { Cells, Extent } from '../../tiles/cells.ts';
import type { Grid } from '../../tiles/grid.ts';
import type { Stamp, Stamps } from './stamp.ts';
import { TileRun } from './tile-run.ts';

/** The settings of a layer that decide its batches. */
export interface Batching {
  readonly sortsByY: boolean;
  readonly ySortOrigin: number;
  readonly reversesX: boolean;
  readonly quadrantSize: number;
}

export interface TileBatch {
  /** Its origin in the layer. */
  readonly x: number;
  readonly y: number;
  /** The point that decides its place among the others. */
  readonly rankX: number;
  readonly rankY: number;
  readonly runs: TileRun[];
}

/** A tile joins an earlier run of its kind unless that would put it under something that it may cover. */
function addToRuns(runs: TileRun[], key: number, stamp: Stamp): void {
  let at = runs.length - 1;
  for (; at >= 0 && !runs[at].takes(stamp); at--) {
    const isAtSameDepth = runs[at].first.data.zIndex === stamp.data.zIndex;
    if (isAtSameDepth && (stamp.overhangs || runs[at].overhangs)) at = 0;
  }
  if (at < 0) at = runs.push(new TileRun(stamp)) - 1;
  runs[at].add(key, stamp);
}

function rowAt(y: number): TileBatch {
  return { x: 0, y, rankX: 0, rankY: y, runs: [] };
}

function quadrantAt(column: number, row: number, size: number, grid: Grid): TileBatch {
  const [x, y] = [grid.centerX(column * size, row * size), grid.centerY(column * size, row * size)];
  return { x, y, rankX: grid.centerX(column, row), rankY: grid.centerY(column, row), runs: [] };
}

/** The batches of the cells whose centres are in a rectangle, in the order of drawing. */
export function batchesIn(area: Extent, cells: Cells, grid: Grid, stamps: Stamps, batching: Batching): TileBatch[] {
  const { sortsByY, ySortOrigin, quadrantSize } = batching;
  const keys = cells.keysIn(grid.blockAround(area));
  if (sortsByY && batching.reversesX) keys.sort((a, b) => xOf(b) - xOf(a));
  const batches = new Map<number, TileBatch>();
  for (const key of keys) {
    const [x, y] = [xOf(key), yOf(key)];
    const [centerX, centerY] = [grid.centerX(x, y), grid.centerY(x, y)];
    if (centerX < area.left || centerX > area.right || centerY < area.top || centerY > area.bottom) continue;
    const stamp = stamps.of(cells.atKey(key));
    if (!stamp) continue;
    const [column, row] = [Math.floor(x / quadrantSize), Math.floor(y / quadrantSize)];
    const id = sortsByY ? centerY + stamp.data.ySortOrigin + ySortOrigin : column * 2 ** 16 + row;
    let batch = batches.get(id);
    if (!batch) {
      batch = sortsByY ? rowAt(id) : quadrantAt(column, row, quadrantSize, grid);
      batches.set(id, batch);
    }
    addToRuns(batch.runs, key, stamp);
  }
  return [...batches.values()].sort((a, b) => a.rankY - b.rankY || b.rankX - a.rankX);
}
