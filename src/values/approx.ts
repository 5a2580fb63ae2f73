/** Godot's comparisons with a tolerance, and its rounding and wrapping. Which frame a key fires on depends on them. */

export const EPSILON = 1e-5;

/** The least weight that counts: `EPSILON` in 32 bits. A fade's edge has exactly this one. */
export const LEAST_WEIGHT = 9.999999747378752e-6;

/** A longer step counts as this many seconds, so that no product of speeds overflows and leaves a time that is NaN for good. */
export const MAX_STEP = 1e15;

export function isZero(value: number): boolean {
  return Math.abs(value) < EPSILON;
}

export function isWeightless(weight: number): boolean {
  return Math.abs(weight) < LEAST_WEIGHT;
}

/** The weight, raised just enough that the keys at a fade's edge still fire. */
export function atLeastCounting(weight: number): number {
  return isWeightless(weight) ? LEAST_WEIGHT : weight;
}

function tolerance(value: number): number {
  return Math.max(Math.abs(value), 1) * EPSILON;
}

export function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) < tolerance(a);
}

/** Clearly less: `!isBelow(a, b)` means at least, or near. */
export function isBelow(a: number, b: number): boolean {
  return b - a >= tolerance(a);
}

/** Clearly greater: `!isAbove(a, b)` means at most, or near. */
export function isAbove(a: number, b: number): boolean {
  return a - b >= tolerance(a);
}

/** True for -0 too, which is how a step of no length says that it runs backwards. */
export function isNegative(value: number): boolean {
  return 1 / value < 0;
}

/** Halves go away from zero. */
export function round(value: number): number {
  return value < 0 ? 0 - Math.round(-value) : Math.round(value);
}

/** The remainder in `[0, period)`. The common cases avoid `%`, which is slow on fractions. */
export function modulo(value: number, period: number): number {
  return Math.abs(value) < period
    ? value + (value < 0 ? period : 0)
    : (value % period) + (value % period < 0 ? period : 0);
}

function fractionOf(value: number): number {
  return value - Math.floor(value);
}

export function pingPong(value: number, length: number): number {
  return Math.abs(fractionOf((value - length) / (length * 2)) * length * 2 - length);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
