/** The constants, functions and methods that Godot itself provides. */

import { divide, type Operation, subtract } from './operators.ts';
import { axis, contains, dimension, element, fround, isList, isNumber, isString, mapAxes, sizeOf } from './values.ts';

type Maths = (a: number, b: number, c: number) => unknown;

const { abs, sign, floor, ceil, min, max, sqrt, trunc, atan2, PI } = Math;
const epsilon = 1e-5;

/** A table's own entry: `toString` is in none. */
export function lookUp<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export const constants: Record<string, unknown> = {
  null: null,
  true: true,
  false: false,
  PI,
  TAU: 2 * PI,
  INF: Infinity,
  NAN: NaN,
};

const directions = { ZERO: [0, 0, 0], ONE: [1, 1, 1], LEFT: [-1, 0, 0], RIGHT: [1, 0, 0] };
export const vectorConstants: Record<string, Record<string, number[]>> = {
  Vector2: { ...directions, UP: [0, -1], DOWN: [0, 1] },
  Vector3: { ...directions, UP: [0, 1, 0], DOWN: [0, -1, 0], FORWARD: [0, 0, -1], BACK: [0, 0, 1] },
};

const isClose = (a: number, b: number): boolean => a === b || abs(a - b) < epsilon * max(abs(a), 1);
const posmod = (a: number, b: number): number => (a % b) + ((a % b) * b < 0 ? b : 0);

/** These refuse booleans, and have typed forms that take them: `abs` has `absf` and `absi`. */
const generic: Record<string, Maths> = {
  abs,
  sign: (a) => sign(a) || 0,
  floor,
  ceil,
  round: (a) => sign(a) * Math.round(abs(a)),
  min,
  max,
  clamp: (a, low, high) => (a < low ? low : min(a, high)),
  lerp: (a, b, weight) => a + (b - a) * weight,
  snapped: (a, step) => (step ? floor(a / step + 0.5) * step : a),
};

const numeric: Record<string, Maths> = {
  ...Object.fromEntries(
    'sin cos tan atan atan2 sqrt pow exp log'.split(' ').map((name) => [name, Math[name as 'pow']]),
  ),
  asin: (a) => Math.asin(max(-1, min(a, 1))),
  acos: (a) => Math.acos(max(-1, min(a, 1))),
  fmod: (a, b) => a % b,
  fposmod: posmod,
  posmod: (a, b) => posmod(trunc(a), trunc(b)) || 0,
  deg_to_rad: (a) => a * (PI / 180),
  rad_to_deg: (a) => a * (180 / PI),
  is_nan: Number.isNaN,
  is_zero_approx: (a) => abs(a) < epsilon,
  is_equal_approx: isClose,
  int: trunc,
  float: (a) => a,
  bool: (a) => a !== 0,
  Vector2: (x, y) => [fround(x), fround(y)],
  Vector3: (x, y, z) => [fround(x), fround(y), fround(z)],
};

/** Booleans count as 0 and 1, and an argument that was not given is no fault. */
const isScalar = (value: unknown): boolean => isNumber(value) || value === !!value || value === undefined;

/** Godot's function of this name, for so many arguments. */
export function builtInFunction(name: string, count: number): Operation | undefined {
  if (name === 'is_instance_valid') return (a) => typeof a === 'object' && !!a;
  const untyped = lookUp(generic, name);
  const apply = untyped ?? lookUp(numeric, name) ?? lookUp(generic, name.replace(/[fi]$/, ''));
  if (!apply) return undefined;
  // `floori` rounds its argument in its own way; the other integer forms cut theirs first.
  const convert = /^(abs|sign|min|max|clamp)i/.test(name) ? (a: unknown): number => trunc(a as number) : Number;
  const isExtreme = apply === min || apply === max;
  return (a, b, c) => {
    if (!count && /^V/.test(name)) return apply(0, 0, 0);
    if (count !== apply.length && !(isExtreme && count === 3)) return undefined;
    if (untyped && count < 2 && dimension(a)) return mapAxes(a, apply as typeof abs);
    if (!isScalar(a) || !isScalar(b) || !isScalar(c) || (untyped && !isNumber(a))) return undefined;
    return apply(convert(a), convert(b), convert(c ?? a));
  };
}

/** Sums in 32 bits, as Godot does. */
function sum(a: unknown, b: unknown, term: (a: number, b: number) => number): number {
  let total = 0;
  for (let i = 0; i < 3; i++) total = fround(total + fround(term(axis(a, i), axis(b, i))));
  return total;
}

const product = (a: number, b: number): number => a * b;
const squaredGap = (a: number, b: number): number => fround(a - b) ** 2;
const apart = (a: number, b: number): number => +!isClose(a, b);
const distance = (a: unknown, b: unknown): number => fround(sqrt(sum(a, b, squaredGap)));
const normalized = (a: unknown): unknown => divide(a, distance(a, 0) || 1);

/** The first parameter is the vector itself, and any second is a vector of the same size. */
export const vectorMethods: Record<string, Operation> = {
  length: (a) => distance(a, 0),
  length_squared: (a) => sum(a, a, product),
  distance_to: distance,
  distance_squared_to: (a, b) => sum(a, b, squaredGap),
  dot: (a, b) => sum(a, b, product),
  normalized,
  direction_to: (a, b) => normalized(subtract(b, a)),
  angle: (a) => (dimension(a) > 2 ? undefined : fround(atan2(axis(a, 1), axis(a, 0)))),
  is_zero_approx: (a) => !sum(a, 0, apart),
  is_equal_approx: (a, b) => !sum(a, b, apart),
  abs: (a) => mapAxes(a, abs),
  sign: (a) => mapAxes(a, sign),
};

const onStrings =
  (apply: (text: string, part: string) => unknown): Operation =>
  (a, b) =>
    isString(a) && isString(b) ? apply(a, b) : undefined;

/** The methods of strings, arrays and dictionaries, and `get` of objects. */
export const containerMethods: Record<string, Operation> = {
  size: sizeOf,
  length: (a) => (isString(a) ? a.length : undefined),
  is_empty: (a) => (sizeOf(a) === undefined ? undefined : !sizeOf(a)),
  has: contains,
  contains,
  get: (a, key) => (a && typeof a === 'object' ? (element(a, key) ?? null) : undefined),
  front: (a) => (isList(a) ? (a[0] ?? null) : undefined),
  back: (a) => (isList(a) ? (a.at(-1) ?? null) : undefined),
  begins_with: onStrings((text, part) => text.startsWith(part)),
  ends_with: onStrings((text, part) => text.endsWith(part)),
  to_lower: (a) => (isString(a) ? a.toLowerCase() : undefined),
};
