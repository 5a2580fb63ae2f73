/** The import's optimizer, which drops each key that its neighbours pass through at nearly the same velocity. */
import { type quat, vec3 } from 'gl-matrix';
import type { Key } from '../keys.ts';

export interface Tolerances {
  /** The share by which speed may change at a key that is dropped. */
  speed: number;
  /** Half of what the cosine between the two directions may fall short of 1. */
  direction: number;
  /** A smaller difference of value or speed is none. */
  precision: number;
}

export function reduceKeys(keys: Key[], isStepped: boolean, tolerances: Tolerances): Key[] {
  const isNear = (a: Key, b: Key): boolean => Math.hypot(...difference(a, b)) < tolerances.precision;
  const kept: Key[] = [];
  for (const [index, key] of keys.entries()) {
    const [before, after] = [kept.at(-1), keys[index + 1]];
    const isIdle = before && after && isNear(before, key) && isNear(key, after);
    const isOnTheWay = before && after && !isStepped && keepsVelocity([before, key, after], tolerances);
    if (!isIdle && !isOnTheWay) kept.push(key);
  }
  return kept.length === 2 && isNear(kept[0], kept[1]) ? [kept[0]] : kept;
}

function difference(from: Key, to: Key): number[] {
  return to.value.map((component, axis) => component - from.value[axis]);
}

function keepsVelocity([a, b, c]: Key[], tolerances: Tolerances): boolean {
  const leastCosine = 1 - 2 * tolerances.direction;
  if (a.value.length === 4) {
    const angles = [angleBetween(a, b), angleBetween(b, c)];
    if (!(vec3.dot(turnAxis(a, b), turnAxis(b, c)) >= leastCosine) || angles[0] + angles[1] >= Math.PI / 2)
      return false;
    return keepsSpeed(angles[0] / (b.time - a.time), angles[1] / (c.time - b.time), true, tolerances);
  }
  const [first, second] = [difference(a, b), difference(b, c)];
  const [firstSize, secondSize] = [Math.hypot(...first), Math.hypot(...second)];
  const cosine = first.reduce((sum, component, axis) => sum + component * second[axis], 0) / (firstSize * secondSize);
  // A blend shape's speed has a sign. A vector's has none, so Godot drops a corner that it takes at an even pace.
  const sign = first.length === 1 && cosine < 0 ? -1 : 1;
  return keepsSpeed(
    firstSize / (b.time - a.time),
    (sign * secondSize) / (c.time - b.time),
    cosine >= leastCosine,
    tolerances,
  );
}

function keepsSpeed(first: number, second: number, isStraight: boolean, { speed, precision }: Tolerances): boolean {
  if (Math.abs(first - second) < precision) return true;
  const [slower, faster] = [Math.min(first, second), Math.max(first, second)];
  return isStraight && slower >= precision && slower / faster >= 1 - speed;
}

/** In 32 bits, whose coarseness near 1 decides which keys of a slow turn stay. */
function angleBetween(from: Key, to: Key): number {
  const products = from.value.map((component, axis) =>
    Math.fround(Math.fround(component) * Math.fround(to.value[axis])),
  );
  return Math.acos(
    Math.min(
      1,
      products.reduce((sum, product) => Math.fround(sum + product)),
    ),
  );
}

/** The axis of `to`, turned by `from`. It is not the axis of the step between them, but it is what Godot compares. */
function turnAxis(from: Key, to: Key): vec3 {
  const [x, y, z, w] = to.value;
  const scale = Math.abs(w) > 1 - 1e-5 ? 1 : 1 / Math.sqrt(1 - w * w);
  return vec3.transformQuat([0, 0, 0], [x * scale, y * scale, z * scale], from.value as quat);
}
