/** What a cell holds, and how its coordinates become one number. */

/** Two numbers, x then y: a cell's coordinates, or a point. */
export type Pair = readonly number[];

/** The tile in a cell, by the three identifiers that Godot uses. It need not exist in the tile set. */
export interface Cell {
  readonly source: number;
  readonly atlasX: number;
  readonly atlasY: number;
  /** The alternative's or the scene's id, together with the cell's flips. */
  readonly alternative: number;
}

export const EMPTY_CELL: Cell = { source: -1, atlasX: -1, atlasY: -1, alternative: -1 };

// The bits of `alternative` that mirror the cell's tile. The transposition comes first.
export const TRANSFORM_FLIP_H: number = 1 << 12;
export const TRANSFORM_FLIP_V: number = 1 << 13;
export const TRANSFORM_TRANSPOSE: number = 1 << 14;
export const TRANSFORM_BITS: number = TRANSFORM_FLIP_H | TRANSFORM_FLIP_V | TRANSFORM_TRANSPOSE;

/** Coordinates have 16 bits, as in Godot's files. */
export const LEAST_COORDINATE = -32768;
export const MOST_COORDINATE = 32767;

/** A cell with any invalid identifier is empty. */
export function createCell(source: number, atlasX: number, atlasY: number, alternative: number): Cell {
  const isEmpty = source === -1 || alternative === -1 || (atlasX === -1 && atlasY === -1);
  return isEmpty ? EMPTY_CELL : { source, atlasX, atlasY, alternative };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.source === b.source && a.atlasX === b.atlasX && a.atlasY === b.atlasY && a.alternative === b.alternative;
}

export function isOnMap(x: number, y: number): boolean {
  return x >= LEAST_COORDINATE && x <= MOST_COORDINATE && y >= LEAST_COORDINATE && y <= MOST_COORDINATE;
}

/** Keys sort by x and then by y, which is the order in which Godot draws the cells of one batch. */
export function keyOf(x: number, y: number): number {
  return (x << 16) | (y - LEAST_COORDINATE);
}

export function xOf(key: number): number {
  return key >> 16;
}

export function yOf(key: number): number {
  return (key & 0xffff) + LEAST_COORDINATE;
}

/** The first four numbers of the transform that the bits of an `alternative` stand for. */
export function mirrorOf(bits: number): [number, number, number, number] {
  const x = bits & TRANSFORM_FLIP_H ? -1 : 1;
  const y = bits & TRANSFORM_FLIP_V ? -1 : 1;
  return bits & TRANSFORM_TRANSPOSE ? [0, y, x, 0] : [x, 0, 0, y];
}
