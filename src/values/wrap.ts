import { clamp, modulo, pingPong } from './approx.ts';

export const LOOP_NONE = 0;
export const LOOP_LINEAR = 1;
export const LOOP_PINGPONG = 2;
export type LoopMode = typeof LOOP_NONE | typeof LOOP_LINEAR | typeof LOOP_PINGPONG;

export const TAU = 6.283185307179586;
/** The same in 32 bits, in which Godot interpolates angles. */
export const TAU_32 = 6.2831854820251465;

/** Folds a clock into a clip: it stops at the ends, repeats, or runs back and forth. */
export function wrapTime(time: number, length: number, loopMode: LoopMode): number {
  if (!(length > 0)) return 0;
  if (loopMode === LOOP_LINEAR) return modulo(time, length);
  return loopMode === LOOP_PINGPONG ? pingPong(time, length) : clamp(time, 0, length);
}

/** The shortest turn from one angle to another. Half a turn keeps Godot's choice of side. */
export function angleBetween(from: number, to: number, turn: number = TAU): number {
  const difference = (to - from) % turn;
  return ((2 * difference) % turn) - difference;
}
