import type { Cell } from './cell.ts';

/** The low bits of x and of y in a key, which give a cell's place in its chunk of 4 by 4. */
const WITHIN_CHUNK = 0x00030003;
/** A chunk is small, so that even cells that are all far apart take little memory. */
const CHUNK_SIZE = 16;

function placeInChunk(key: number): number {
  return ((key >> 14) & 0b1100) | (key & 0b11);
}

/**
 * The cells that an asset has for one layer. Neighbours lie together in chunks, since in one Map of a million entries
 * nearly every look-up would miss the processor's cache.
 */
export class StoredCells {
  /** In the order in which they were set. */
  readonly keys: number[] = [];
  readonly #chunks = new Map<number, (Cell | undefined)[]>();

  get size(): number {
    return this.keys.length;
  }

  get(key: number): Cell | undefined {
    return this.#chunks.get(key & ~WITHIN_CHUNK)?.[placeInChunk(key)];
  }

  set(key: number, cell: Cell): void {
    let chunk = this.#chunks.get(key & ~WITHIN_CHUNK);
    if (!chunk) {
      chunk = new Array(CHUNK_SIZE);
      this.#chunks.set(key & ~WITHIN_CHUNK, chunk);
    }
    if (!chunk[placeInChunk(key)]) this.keys.push(key);
    chunk[placeInChunk(key)] = cell;
  }
}
