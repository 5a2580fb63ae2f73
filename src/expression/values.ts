/** The game's JavaScript values, seen as Godot's. Here `undefined` is never a value: it says that there is none. */

import { findMember, type MemberSource, readMember, spellings } from '../base/members.ts';
import { remembering } from './failure.ts';

type Members = Record<string, unknown> & Partial<MemberSource>;

export const { fround } = Math;
export const isNumber = (value: unknown): value is number => typeof value === 'number';
export const isString = (value: unknown): value is string => typeof value === 'string';
const isObject = (value: unknown): value is Members => typeof value === 'object' && value !== null;
export const isList = (value: unknown): value is unknown[] => Array.isArray(value) || ArrayBuffer.isView(value);

const isBare = new WeakMap<object, boolean>();

/** 2 or 3 for a vector, else 0. An object with other public fields, such as a sprite, is none for having x and y. */
export function dimension(value: unknown): number {
  if (!isObject(value)) return 0;
  if (isList(value)) return value.length > 1 && value.length < 4 && value.every(isNumber) ? value.length : 0;
  if (!('x' in value)) return 0;
  if (!isBare.has(value))
    isBare.set(
      value,
      Object.keys(value).every((key) => /^(_|[xyz]$)/.test(key)),
    );
  return isBare.get(value) && isNumber(value.x) && isNumber(value.y) ? (isNumber(value.z) ? 3 : 2) : 0;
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

export function mapAxes(vector: unknown, component: (value: number, i: number) => number): number[] {
  return Array.from({ length: dimension(vector) }, (_, i) => fround(component(axis(vector, i), i)));
}

/** The first axis on which two vectors differ, or else their last. */
export function decidingAxis(a: unknown, b: unknown): number {
  return axis(a, 0) !== axis(b, 0) ? 0 : axis(a, 1) !== axis(b, 1) ? 1 : 2;
}

export function typeOf(value: unknown): string {
  if (!isObject(value)) return value === null ? 'null' : typeof value;
  const size = dimension(value);
  if (size) return size > 2 ? 'Vector3' : 'Vector2';
  if (isList(value)) return 'array';
  const isPlain = !value[readMember] && (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype;
  return isPlain || value instanceof Map ? 'dictionary' : 'object';
}

/** The length of a string, an array or a dictionary. */
export function sizeOf(value: unknown): number | undefined {
  if (isString(value) || isList(value)) return value.length;
  if (value instanceof Map) return value.size;
  if (typeOf(value) !== 'dictionary') return undefined;
  let size = 0;
  for (const _ in value as object) size++;
  return size;
}

export function isTrue(value: unknown): boolean {
  if (!isObject(value)) return isNumber(value) ? value !== 0 : !!value;
  return dimension(value) ? !isSame(value, 0, true) : sizeOf(value) !== 0;
}

/** Whether two values are one and the same, or equal vectors. */
export function isSame(
  a: unknown,
  b: unknown,
  areVectors = dimension(a) > 0 && dimension(a) === dimension(b),
): boolean {
  if (!areVectors) return a === b;
  const i = decidingAxis(a, b);
  return axis(a, i) === axis(b, i);
}

const spellingsOf = /* @__PURE__ */ remembering(spellings);

/** What the game defines under this name. Functions, like other values that are no objects, have no members. */
export function member(base: unknown, name: string, keys = spellingsOf(name)): unknown {
  if (!isObject(base)) return undefined;
  if (base[readMember]) return base[readMember](name);
  const key = findMember(base, keys);
  return key === undefined ? key : (base[key] ?? null);
}

/** `base[key]`, which for a string is also `base.key`. */
export function element(base: unknown, key: unknown, keys?: string[]): unknown {
  if (base instanceof Map && base.has(key)) return base.get(key) ?? null;
  const i = isNumber(key) ? Math.trunc(key) : key === 'x' ? 0 : key === 'y' ? 1 : key === 'z' ? 2 : -1;
  if (i >= 0 && i < dimension(base) && !(isNumber(key) && isList(base))) return axis(base, i);
  if (isString(key)) return member(base, key, keys);
  if (!isNumber(key)) return undefined;
  return isString(base) || isList(base) ? base[i < 0 ? i + base.length : i] : member(base, `${key}`);
}

export function contains(whole: unknown, part: unknown): boolean | undefined {
  if (isString(whole)) return isString(part) ? !!part && whole.includes(part) : undefined;
  if (!isList(whole)) return isObject(whole) ? element(whole, part) !== undefined : undefined;
  for (let i = 0; i < whole.length; i++) if (isSame(whole[i], part)) return true;
  return false;
}
