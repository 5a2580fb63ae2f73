import type { Kernel } from './kernel.ts';

export const PAGE_WORDS = 16384;
/** The kernel's own constants lie below this word. */
const FIRST_WORD = 32;

/** Data that the kernel works on. It lives here, and is copied into the heap when it is needed there. */
export class Block {
  declare readonly floats: Float32Array;
  declare readonly ints: Int32Array;
  declare readonly doubles: Float64Array;
  /** Its first word in the heap, while `epoch` is the heap's. */
  at = 0;
  epoch = -1;

  constructor(words: number) {
    this.floats = new Float32Array((words + 3) & ~3);
    this.ints = new Int32Array(this.floats.buffer);
    this.doubles = new Float64Array(this.floats.buffer);
  }
}

/** Makes a memory of so many words, and the kernel that runs on it. */
export type Allocator = (words: number) => [ArrayBuffer, Kernel] | undefined;

/**
 * The kernel's memory, run as a cache. Blocks are laid end to end; when it is full it starts again from empty, and the
 * blocks still in use come back as they are needed. So nothing is ever freed by hand, and no character owns any of it.
 * It doubles only when the blocks that came back fill half of it.
 */
class Heap {
  floats: Float32Array = new Float32Array();
  ints: Int32Array = new Int32Array();
  doubles: Float64Array = new Float64Array();
  /** Goes up whenever the blocks are evicted. */
  epoch = 0;
  /** The WebAssembly kernel on this memory, if it can run here. */
  simd: Kernel | undefined;
  #top = FIRST_WORD;
  #returned = 0;
  #allocator: Allocator | undefined;

  /** The blocks come back into the allocator's memory as they are needed. */
  allocateWith(allocator: Allocator): void {
    if (this.#allocator === allocator) return;
    this.#allocator = allocator;
    this.ints = new Int32Array();
    this.epoch++;
  }

  /** This may evict other blocks: compare `epoch` before and after placing several. */
  place(block: Block): void {
    if (block.epoch === this.epoch) return;
    const size = block.ints.length;
    if (this.#top + size > this.ints.length) this.#evict(size);
    if (block.epoch >= 0) this.#returned += size;
    block.at = this.#top;
    block.epoch = this.epoch;
    this.ints.set(block.ints, block.at);
    this.#top += size;
  }

  #evict(size: number): void {
    let words = this.ints.length || 16 * PAGE_WORDS;
    while (words < 2 * (FIRST_WORD + this.#returned + size)) words *= 2;
    if (words > this.ints.length) {
      const [buffer, simd] = this.#allocator?.(words) ?? [new ArrayBuffer(words * 4)];
      this.simd = simd;
      this.floats = new Float32Array(buffer);
      this.ints = new Int32Array(buffer);
      this.doubles = new Float64Array(buffer);
    }
    this.epoch++;
    this.#top = FIRST_WORD;
    this.#returned = 0;
  }
}

export const heap: Heap = /* @__PURE__ */ new Heap();
