/** The game's JavaScript values, seen as Godot's. Here `undefined` is never a value: it says that there is none. */

import { findMember, spellings } from '../base/members.ts';
import { SceneNode } from '../nodes/scene-node.ts';
import { remembering } from './failure.ts';
import { nodeMember } from './node-members.ts';

type Members = Record<string, unknown>;

export const { fround } = Math;
export const isNumber = (value: unknown): value is number => typeof value === 'number';
export const isString = (value: unknown): value is string => typeof value === 'string';
export const isObject = (value: unknown): value is Members => typeof value === 'object' && value !== null;
export const isList = (value: unknown): value is unknown[] => Array.isArray(value) || ArrayBuffer.isView(value);

/** A table's own entry: `toString` is in none. */
export function lookUp<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

const axisNames: unknown[] = ['x', 'y', 'z'];

/** By dimension. */
export const vectorTypes = ['', '', 'Vector2', 'Vector3'];

const isBare = new WeakMap<object, boolean>();
const isVectorField = (key: string): boolean => /^(_|[xyz]$)/.test(key);

/** 2 or 3 for a vector, else 0. An object with other public fields, such as a sprite, is none for having x and y. */
export function dimension(value: unknown): number {
  if (!isObject(value)) return 0;
  if (isList(value))
    return value.length < 4 && isNumber(value[0]) && isNumber(value[1]) && isNumber(value[value.length - 1])
      ? value.length
      : 0;
  if (!isNumber(value.x) || !isNumber(value.y)) return 0;
  if (!isBare.has(value)) isBare.set(value, Object.keys(value).every(isVectorField));
  return isBare.get(value) ? (isNumber(value.z) ? 3 : 2) : 0;
}

export function areLikeVectors(a: unknown, b: unknown): boolean {
  const size = dimension(a);
  return size > 0 && size === dimension(b);
}

/** A vector's component in 32 bits, as Godot stores it. A number stands for a vector that is full of it. */
export function axis(vector: unknown, i: number): number {
  const component = isObject(vector)
    ? isList(vector)
      ? vector[i]
      : i
        ? i > 1
          ? vector.z
          : vector.y
        : vector.x
    : vector;
  return fround((component as number | undefined) ?? 0);
}

export function mapAxes(vector: unknown, component: (value: number, i: number) => unknown): number[] {
  return [0, 1, 2].slice(0, dimension(vector)).map((i) => fround(component(axis(vector, i), i) as number));
}

/** Compares two vectors on the first axis where they differ. The result has the sign of `a - b`. */
export function order(a: unknown, b: unknown): number {
  for (let i = 0; i < 3; i++) if (axis(a, i) !== axis(b, i)) return axis(a, i) - axis(b, i);
  return 0;
}

export function typeOf(value: unknown): string {
  if (!isObject(value)) return value === null ? 'null' : typeof value;
  return vectorTypes[dimension(value)] || (isList(value) ? 'array' : 'object');
}

/** The length of a string, an array, or a dictionary: a Map or a plain object. */
export function sizeOf(value: unknown): number | undefined {
  if (isString(value) || isList(value)) return value.length;
  if (value instanceof Map) return value.size;
  if (!isObject(value) || (Object.getPrototypeOf(value) ?? Object.prototype) !== Object.prototype) return undefined;
  let size = 0;
  for (const _ in value) size++;
  return size;
}

export function isTrue(value: unknown): boolean {
  if (!isObject(value)) return isNumber(value) ? value !== 0 : !!value;
  return (dimension(value) ? order(value, 0) : sizeOf(value)) !== 0;
}

/** Whether two values are one and the same, or equal vectors. */
export function isSame(a: unknown, b: unknown): boolean {
  return areLikeVectors(a, b) ? order(a, b) === 0 : a === b;
}

const spellingsOf = /* @__PURE__ */ remembering(spellings);

/** What the game defines under this name. Functions, like other values that are no objects, have no members. */
export function member(base: unknown, name: string): unknown {
  if (!isObject(base)) return undefined;
  if (base instanceof SceneNode) return nodeMember(base, name);
  const key = findMember(base, spellingsOf(name));
  return key === undefined ? key : (base[key] ?? null);
}

/** `base[key]`, which for a string is also `base.key`. */
export function element(base: unknown, key: unknown): unknown {
  if (base instanceof Map) return base.get(key);
  if (isNumber(key) && (isString(base) || isList(base))) return base.at(key);
  const i = isNumber(key) ? key : axisNames.indexOf(key);
  if (i >= 0 && i < dimension(base)) return axis(base, i);
  return isString(key) || isNumber(key) ? member(base, `${key}`) : undefined;
}

export function contains(whole: unknown, part: unknown): boolean | undefined {
  if (isString(whole)) return isString(part) ? !!part && whole.includes(part) : undefined;
  if (!isList(whole)) return isObject(whole) ? element(whole, part) !== undefined : undefined;
  for (const item of whole) if (isSame(item, part)) return true;
  return false;
}
