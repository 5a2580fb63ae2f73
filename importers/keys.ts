/** The keys of 3D and blend-shape tracks, for the readers that have to make them. */
import { quat } from 'gl-matrix';
import type { Variant } from './resource.ts';

export interface Key {
  time: number;
  /** One number, a vector of three, or a quaternion of four. */
  value: number[];
}

export function mix(from: number[], to: number[], amount: number): number[] {
  if (from.length === 4) return [...quat.slerp([0, 0, 0, 1], from as quat, to as quat, amount)];
  return from.map((component, axis) => component + (to[axis] - component) * amount);
}

/** The index of the last key at or before `time`, or -1. */
export function keyBefore(keys: Key[], time: number): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Interpolates linearly, and holds the first and last keys. There must be a key. */
export function sampleKeys(keys: Key[], time: number): number[] {
  const index = keyBefore(keys, time);
  const [from, to] = [keys[index], keys[index + 1]];
  if (!from || !to) return (from ?? to).value;
  return mix(from.value, to.value, (time - from.time) / (to.time - from.time));
}

/** As a file stores them: each key's time, easing and value. */
export function packKeys(keys: Key[]): Variant {
  return { type: 'PackedFloat32Array', numbers: keys.flatMap((key) => [key.time, 1, ...key.value]) };
}
