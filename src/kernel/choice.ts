import { Block, heap } from './heap.ts';
import type { Kernel } from './kernel.ts';
import { scriptKernel } from './script-kernel.ts';
import { linkSimd } from './simd.ts';

export type KernelName = 'simd' | 'javascript';

let allowsSimd = true;

/** Ask after placing the blocks: the heap is made at first use. */
export function kernel(): Kernel {
  return allowsSimd ? (heap.simd ?? scriptKernel) : scriptKernel;
}

/**
 * Blending runs on WebAssembly SIMD where it can, with no call from you. This chooses otherwise, for all characters,
 * and returns the kernel now in use. The two agree to about five digits, not bit for bit.
 */
export function useKernel(name: KernelName): KernelName {
  allowsSimd = name !== 'javascript';
  linkSimd();
  heap.place(new Block(0));
  return kernel() === scriptKernel ? 'javascript' : 'simd';
}
