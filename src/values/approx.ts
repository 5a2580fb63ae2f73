/**
 * Godot's comparisons with a tolerance, and its rounding and wrapping. Which frame a key fires on depends on them.
 *
 * They are short and call no other on purpose. V8 allocates to pass a fraction to a call that it does not inline, and it
 * inlines only so much into one function. The few tests that every step makes are written out where they are used.
 */

const { abs, max, min } = Math;

// V8 folds a constant into the code only where it is not exported.
const TOLERANCE = 1e-5;
const TOLERANCE_32 = 9.999999747378752e-6;

export const EPSILON: number = TOLERANCE;

/** The least weight that counts: `EPSILON` in 32 bits. A fade's edge has exactly this one. */
export const LEAST_WEIGHT: number = TOLERANCE_32;

/** A longer step counts as this many seconds, so that no product of speeds overflows and leaves a time that is NaN for good. */
export const MAX_STEP = 1e15;

export function isZero(value: number): boolean {
  return abs(value) < TOLERANCE;
}

export function isWeightless(weight: number): boolean {
  return abs(weight) < TOLERANCE_32;
}

/** The weight, raised just enough that the keys at a fade's edge still fire. */
export function atLeastCounting(weight: number): number {
  // With a literal, V8 always inlines this, and knows that it gives a number.
  return abs(weight) < 9.999999747378752e-6 ? 9.999999747378752e-6 : weight;
}

export function isNear(a: number, b: number): boolean {
  return abs(a - b) < max(abs(a), 1) * TOLERANCE;
}

/** Clearly less: `!isBelow(a, b)` means at least, or near. */
export function isBelow(a: number, b: number): boolean {
  return b - a >= max(abs(a), 1) * TOLERANCE;
}

/** Clearly greater: `!isAbove(a, b)` means at most, or near. */
export function isAbove(a: number, b: number): boolean {
  return a - b >= max(abs(a), 1) * TOLERANCE;
}

/** True for -0 too, which is how a step of no length says that it runs backwards. */
export function isNegative(value: number): boolean {
  return 1 / value < 0;
}

/** Halves go away from zero. */
export function round(value: number): number {
  return value < 0 ? 0 - Math.round(-value) : Math.round(value);
}

/** The remainder in `[0, period)`. The common case avoids `%`, which is slow on fractions. */
export function modulo(value: number, period: number): number {
  const rest = abs(value) < period ? value : value % period;
  return rest + (rest < 0 ? period : 0);
}

export function pingPong(value: number, length: number): number {
  const cycles = (value - length) / (length * 2);
  return abs((cycles - Math.floor(cycles)) * length * 2 - length);
}

export function clamp(value: number, low: number, high: number): number {
  return min(max(value, low), high);
}
