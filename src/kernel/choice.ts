import { heap } from './heap.ts';
import type { Kernel } from './kernel.ts';
import { scriptKernel } from './script-kernel.ts';

export type KernelName = 'simd' | 'javascript';

let chosen: Kernel | undefined;

export function kernel(): Kernel {
  chosen ??= heap.simd ?? scriptKernel;
  return chosen;
}

/**
 * Blending runs on WebAssembly SIMD where it can, with no call from you. This chooses otherwise, for all characters,
 * and returns the kernel now in use. The two agree to about five digits, not bit for bit.
 */
export function useKernel(name: KernelName): KernelName {
  chosen = name === 'javascript' ? scriptKernel : undefined;
  return kernel() === scriptKernel ? 'javascript' : 'simd';
}
