/**
 * Where the cells of a tile set lie.
 *
 * Isometric, half-offset and hexagonal grids are one lattice: rows of tiles, each shifted by half a tile against the
 * last, and overlapping it by a half, not at all, or by a quarter. A place on the lattice is `along`, in half tiles, and
 * `row`. A layout only says how places are numbered, and a vertical offset axis exchanges x and y.
 */
import { fail } from '../base/errors.ts';
import type { Pair } from './cell.ts';
import { type Extent, emptyExtent, growExtent } from './cells.ts';

export const TILE_SHAPES = { square: 0, isometric: 1, halfOffset: 2, hexagon: 3 } as const;

/** By shape, the distance from one row to the next, in tiles. */
const ROW_PITCHES = [1, 0.5, 1, 0.75];

interface Numbering {
  along(x: number, y: number): number;
  row(x: number, y: number): number;
  cell(along: number, row: number): Pair;
}

const STACKED: Numbering = {
  along: (x, y) => 2 * x + (y & 1),
  row: (_, y) => y,
  cell: (along, row) => [along >> 1, row],
};
const STACKED_OFFSET: Numbering = { ...STACKED, along: (x, y) => 2 * x + 1 - (y & 1) };
const STAIRS_RIGHT: Numbering = {
  along: (x, y) => 2 * x + y,
  row: (_, y) => y,
  cell: (along, row) => [(along - row) >> 1, row],
};
const STAIRS_DOWN: Numbering = {
  along: (x) => x,
  row: (x, y) => x + 2 * y,
  cell: (along, row) => [along, (row - along) >> 1],
};
const DIAMOND_RIGHT: Numbering = {
  along: (x, y) => x + y,
  row: (x, y) => y - x,
  cell: (along, row) => [(along - row) >> 1, (along + row) >> 1],
};
const DIAMOND_DOWN: Numbering = {
  along: (x, y) => x - y,
  row: (x, y) => x + y,
  cell: (along, row) => [(along + row) >> 1, (row - along) >> 1],
};
const SQUARE: Numbering = { ...STACKED, along: (x) => 2 * x };

/** By `tile_layout`. With x and y exchanged, what went right goes down. */
const HORIZONTAL_LAYOUTS = [STACKED, STACKED_OFFSET, STAIRS_RIGHT, STAIRS_DOWN, DIAMOND_RIGHT, DIAMOND_DOWN];
const VERTICAL_LAYOUTS = [STACKED, STACKED_OFFSET, STAIRS_DOWN, STAIRS_RIGHT, DIAMOND_DOWN, DIAMOND_RIGHT];

/** Clockwise from the right. Godot's `CellNeighbor` has two values for each: its side, then its corner. */
const COMPASS: Pair[] = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** Godot counts a point this close to a square cell's top or left edge, in tiles, as inside it. */
const SQUARE_TOLERANCE = Math.fround(0.00005);

const f32 = Math.fround;

export class Grid {
  readonly shape: number;
  readonly width: number;
  readonly height: number;
  readonly #isVertical: boolean;
  readonly #numbering: Numbering;
  readonly #pitch: number;
  /** Only Godot 3's grids are moved from the layer's origin. */
  readonly #origin: Pair;

  constructor(shape: number, layout: number, isVertical: boolean, [width, height]: Pair, origin: Pair) {
    this.#origin = origin;
    this.shape = shape in ROW_PITCHES ? shape : TILE_SHAPES.square;
    const isSquare = this.shape === TILE_SHAPES.square;
    this.width = width;
    this.height = height;
    this.#isVertical = isVertical && !isSquare;
    this.#numbering = isSquare ? SQUARE : ((isVertical ? VERTICAL_LAYOUTS : HORIZONTAL_LAYOUTS)[layout] ?? STACKED);
    this.#pitch = ROW_PITCHES[this.shape];
  }

  centerX(x: number, y: number): number {
    const numbering = this.#numbering;
    const tiles = this.#isVertical ? numbering.row(y, x) * this.#pitch : numbering.along(x, y) / 2;
    return (tiles + 0.5) * this.width + this.#origin[0];
  }

  centerY(x: number, y: number): number {
    const numbering = this.#numbering;
    const tiles = this.#isVertical ? numbering.along(y, x) / 2 : numbering.row(x, y) * this.#pitch;
    return (tiles + 0.5) * this.height + this.#origin[1];
  }

  /** The cell that a point lies in. Godot decides that in 32 bits, which shows on an edge. */
  cellAt(pointX: number, pointY: number): Pair {
    const inTiles = [f32(f32(pointX - this.#origin[0]) / this.width), f32(f32(pointY - this.#origin[1]) / this.height)];
    if (this.shape === TILE_SHAPES.square) return inTiles.map((tiles) => Math.floor(f32(tiles + SQUARE_TOLERANCE)));
    const [position, depth] = this.#oriented(inTiles);
    const rows = f32(depth / this.#pitch);
    const row = Math.floor(rows);
    const shift = (row + this.#numbering.along(0, 0)) & 1;
    const along = 2 * Math.floor(f32(position + shift / 2)) - shift;
    // A tile comes to a point at its top. The two corners beside that belong to the row before.
    const fromCenter = f32(position - along / 2) - 0.5;
    const roof = 2 * f32(Math.abs(fromCenter) * f32(1 / this.#pitch - 1));
    const tieSide = this.#isVertical ? 1 : -1;
    const side = rows - row === roof && roof === 0 ? tieSide : Math.sign(fromCenter);
    const isAbove = side === tieSide ? rows - row <= roof : rows - row < roof;
    return this.#oriented(isAbove ? this.#numbering.cell(along + side, row - 1) : this.#numbering.cell(along, row));
  }

  /** A block that has every cell whose centre is in a rectangle. */
  blockAround({ left, top, right, bottom }: Extent): Extent {
    const block = emptyExtent();
    // Far past the map's edge, the lattice's arithmetic would overflow.
    const near = (tiles: number): number => Math.min(Math.max(tiles, -(2 ** 20)), 2 ** 20);
    for (const x of [left, right]) {
      for (const y of [top, bottom]) {
        const [column, row] = this.cellAt(near(x / this.width) * this.width, near(y / this.height) * this.height);
        growExtent(block, column - 1, row - 1);
        growExtent(block, column + 1, row + 1);
      }
    }
    return block;
  }

  /** `neighbor` is a `CellNeighbor` that this grid has. */
  neighbor(coords: Pair, neighbor: number): Pair {
    if (!this.#hasNeighbor(neighbor)) fail(`The cells of this tile set have no neighbour ${neighbor}.`);
    const direction = COMPASS[neighbor >> 1];
    if (this.shape === TILE_SHAPES.square) return [coords[0] + direction[0], coords[1] + direction[1]];
    const [x, y] = this.#oriented(coords);
    const [along, across] = this.#oriented(direction);
    const stride = along && across ? 1 : 2;
    const numbering = this.#numbering;
    return this.#oriented(
      numbering.cell(numbering.along(x, y) + along * stride, numbering.row(x, y) + across * stride),
    );
  }

  /** The cells that share a side with this one, clockwise. */
  surrounding(coords: Pair): Pair[] {
    const sides = COMPASS.map((_, direction) => direction * 2).filter((side) => this.#hasNeighbor(side));
    return sides.map((side) => this.neighbor(coords, side));
  }

  #hasNeighbor(neighbor: number): boolean {
    if (!Number.isInteger(neighbor) || !(neighbor >> 1 in COMPASS)) return false;
    const [along, across] = this.#oriented(COMPASS[neighbor >> 1]);
    const isCorner = neighbor % 2 === 1;
    const isDiagonal = along !== 0 && across !== 0;
    if (this.shape === TILE_SHAPES.square) return isCorner === isDiagonal;
    return this.shape === TILE_SHAPES.isometric ? isCorner !== isDiagonal : !isCorner && along !== 0;
  }

  #oriented(pair: Pair): Pair {
    return this.#isVertical ? [pair[1], pair[0]] : pair;
  }
}
