import type { Archive } from '../base/archive.ts';
import { fail } from '../base/errors.ts';
import { memoize } from '../base/memoize.ts';
import { type Cell, EMPTY_CELL, isOnMap, keyOf, sameCell, xOf, yOf } from './cell.ts';
import { MOST_CELLS, packCells, unpackCells } from './packed-cells.ts';
import { StoredCells } from './stored-cells.ts';

/** A block of cells, or a rectangle, with its edges included. It is empty where `left` is past `right`. */
export interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function emptyExtent(): Extent {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

export function growExtent(extent: Extent, x: number, y: number): void {
  extent.left = Math.min(extent.left, x);
  extent.top = Math.min(extent.top, y);
  extent.right = Math.max(extent.right, x);
  extent.bottom = Math.max(extent.bottom, y);
}

const extentOf = memoize((cells: StoredCells) => {
  const extent = emptyExtent();
  for (const key of cells.keys) growExtent(extent, xOf(key), yOf(key));
  return extent;
});

const NO_CELLS = new StoredCells();

/** The cells of one copy of a layer: those of the asset, which all copies share, and this copy's edits over them. */
export class Cells {
  /** Goes up with every change. */
  version = 0;
  /** No cell lies outside it. It does not shrink when cells are erased. */
  reach: Extent;
  readonly #stored: StoredCells;
  #isCleared = false;
  /** An erased cell of the asset is here as the empty cell. */
  #edits = new Map<number, Cell>();
  /** The edits as a snapshot holds them, kept until the next edit. */
  #packedEdits: string | undefined = '';

  constructor(stored: StoredCells) {
    this.#stored = stored;
    this.reach = { ...extentOf(stored) };
  }

  /** There are no more cells than this. */
  get capacity(): number {
    return this.#base().size + this.#edits.size;
  }

  get(x: number, y: number): Cell {
    return isOnMap(x, y) ? this.atKey(keyOf(x, y)) : EMPTY_CELL;
  }

  atKey(key: number): Cell {
    return (this.#edits.size > 0 ? this.#edits.get(key) : undefined) ?? this.#base().get(key) ?? EMPTY_CELL;
  }

  /** Returns whether that changed the cell. */
  set(x: number, y: number, cell: Cell): boolean {
    if (sameCell(this.get(x, y), cell)) return false;
    if (!isOnMap(x, y)) fail(`The cell ${x}, ${y} is off the map, whose coordinates go from -32768 to 32767.`);
    const key = keyOf(x, y);
    if (sameCell(this.#base().get(key) ?? EMPTY_CELL, cell)) this.#edits.delete(key);
    else if (this.#edits.size < MOST_CELLS || this.#edits.has(key)) this.#edits.set(key, cell);
    else fail(`A layer cannot have over ${MOST_CELLS} edited cells.`);
    growExtent(this.reach, x, y);
    this.#changed();
    return true;
  }

  clear(): void {
    this.#isCleared = true;
    this.#edits.clear();
    this.reach = emptyExtent();
    this.#changed();
  }

  /** The keys of the cells that have a tile: the asset's in their order, then those that were added. */
  keys(): number[] {
    const [base, edits] = [this.#base(), this.#edits];
    const kept = base.keys.filter((key) => edits.get(key) !== EMPTY_CELL);
    return kept.concat([...edits.keys()].filter((key) => !base.get(key) && edits.get(key) !== EMPTY_CELL));
  }

  editedKeys(): Iterable<number> {
    return this.#edits.keys();
  }

  /** The keys of the cells in a block that have a tile, by x and then by y. It costs no more than the block's area. */
  keysIn(block: Extent): number[] {
    const { reach } = this;
    const [left, right] = [Math.max(block.left, reach.left), Math.min(block.right, reach.right)];
    const [top, bottom] = [Math.max(block.top, reach.top), Math.min(block.bottom, reach.bottom)];
    if (!(left <= right && top <= bottom)) return [];
    if ((right - left + 1) * (bottom - top + 1) > 4 * this.capacity) {
      const isInside = (key: number): boolean =>
        xOf(key) >= left && xOf(key) <= right && yOf(key) >= top && yOf(key) <= bottom;
      return this.keys()
        .filter(isInside)
        .sort((a, b) => a - b);
    }
    const keys: number[] = [];
    for (let x = left; x <= right; x++) {
      for (let y = top; y <= bottom; y++) if (this.atKey(keyOf(x, y)) !== EMPTY_CELL) keys.push(keyOf(x, y));
    }
    return keys;
  }

  serialize(archive: Archive): void {
    if (!archive.restores) this.#packedEdits ??= packCells(this.#edits);
    const isCleared = archive.value('cleared', this.#isCleared);
    const packed = archive.value('edits', this.#packedEdits ?? '');
    if (packed === this.#packedEdits && isCleared === this.#isCleared) return;
    this.#edits = unpackCells(packed, new Map<number, Cell>());
    this.#isCleared = isCleared;
    this.#changed();
    this.#packedEdits = packed;
    this.reach = { ...extentOf(this.#base()) };
    for (const key of this.#edits.keys()) growExtent(this.reach, xOf(key), yOf(key));
  }

  #base(): StoredCells {
    return this.#isCleared ? NO_CELLS : this.#stored;
  }

  #changed(): void {
    this.version++;
    this.#packedEdits = undefined;
  }
}
