import { heap, PAGE_WORDS } from './heap.ts';
import type { Kernel } from './kernel.ts';
import { SIMD_BINARY } from './simd-binary.ts';

let compiled: WebAssembly.Module | undefined;

/**
 * A larger heap gets a new memory and a new instance. Growing would detach the old buffer, and once any buffer has been
 * detached V8 checks for that at every access to every typed array, the game's too.
 */
function instantiate(words: number): [ArrayBuffer, Kernel] | undefined {
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(SIMD_BINARY.match(/../g) ?? [], (byte) => parseInt(byte, 16)));
    const memory = new WebAssembly.Memory({ initial: words / PAGE_WORDS });
    // V8 keeps the exports in a hash table, and a copy of them in plain fields.
    return [memory.buffer, { ...new WebAssembly.Instance(compiled, { env: { memory } }).exports } as never];
  } catch {
    // WebAssembly or its SIMD is absent, or the page's policy forbids it.
    return undefined;
  }
}

/** Brings in the WebAssembly kernel, for all characters. */
export function linkSimd(): void {
  heap.allocateWith(instantiate);
}
