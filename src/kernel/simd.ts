import { heap, PAGE_WORDS } from './heap.ts';
import type { Kernel } from './kernel.ts';
import { SIMD_BINARY } from './simd-binary.ts';

/** The kernel on WebAssembly, with the memory that further modules can join. */
export type SimdKernel = Kernel & { readonly memory: WebAssembly.Memory };

/** V8 keeps an instance's exports in a hash table, and this copy of them in plain fields. */
export function instantiateOn(memory: WebAssembly.Memory, hex: string): WebAssembly.Exports {
  const module = new WebAssembly.Module(Uint8Array.from(hex.match(/../g) ?? [], (byte) => parseInt(byte, 16)));
  return { ...new WebAssembly.Instance(module, { env: { memory } }).exports, memory };
}

/**
 * A larger heap gets a new memory and a new instance. Growing would detach the old buffer, and once any buffer has been
 * detached V8 checks for that at every access to every typed array, the game's too.
 */
function instantiate(words: number): [ArrayBuffer, Kernel] | undefined {
  try {
    const memory = new WebAssembly.Memory({ initial: words / PAGE_WORDS });
    return [memory.buffer, instantiateOn(memory, SIMD_BINARY) as never];
  } catch {
    // WebAssembly or its SIMD is absent, or the page's policy forbids it.
    return undefined;
  }
}

/** Brings in the WebAssembly kernel, for all characters. */
export function linkSimd(): void {
  heap.allocateWith(instantiate);
}
