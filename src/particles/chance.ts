/**
 * Chance without a sequence. A particle keeps one seed, and each of its random numbers is a hash of that seed and of
 * what the number is for. So nothing else is stored, and a range that a track keys acts on the particles in flight.
 */

/** Seeds and draws have 30 bits, which V8 passes between functions without allocating. */
const BITS = 0x3fffffff;

/** Turns a draw into a number from 0 up to 1. */
export const DRAW_UNIT: number = 1 / (BITS + 1);

/** What the numbers are for that belong to no `Parameter`. Those have the purposes from `FIRST_PARAMETER` on. */
export const Purpose = { life: 1, ratio: 2, point: 3, tint: 4, yaw: 5, pitch: 6, scatter: 7, shape: 8 } as const;
export const FIRST_PARAMETER = 16;

/** A well-known integer hash: two rounds of xor-shift and multiply. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return (bits ^ (bits >>> 16)) & BITS;
}

export function draw(seed: number, purpose: number): number {
  return scramble((seed + Math.imul(purpose, 0x1e3779b9)) & BITS);
}

/** One of `count` things. */
export function drawIndex(seed: number, purpose: number, count: number): number {
  return draw(seed, purpose) % count;
}
