/** The constants, functions and methods that Godot itself provides. */

import { divide, type Operation } from './operators.ts';
import {
  axis,
  contains,
  dimension,
  fround,
  isNumber,
  isObject,
  isString,
  lookUp,
  mapAxes,
  sizeOf,
  vectorTypes,
} from './values.ts';

type Maths = (a: number, b: number, c: number) => unknown;

const { abs, sign, floor, ceil, min, max, sqrt, atan2, PI } = Math;

export const constants: Record<string, unknown> = {
  null: null,
  true: true,
  false: false,
  PI,
  TAU: 2 * PI,
  INF: Infinity,
  NAN: NaN,
};

/** `Vector2.UP` and its like. Up is -y in 2D and +y in 3D. */
export function vectorConstant(type: string, name: string): number[] | undefined {
  const size = vectorTypes.indexOf(type);
  if (size < 2) return undefined;
  const up = size > 2 ? 1 : -1;
  return lookUp(
    {
      ZERO: [0, 0, 0],
      ONE: [1, 1, 1],
      LEFT: [-1, 0, 0],
      RIGHT: [1, 0, 0],
      UP: [0, up, 0],
      DOWN: [0, -up, 0],
      FORWARD: [0, 0, -1],
      BACK: [0, 0, 1],
    },
    name,
  )?.slice(0, size);
}

const isClose = (a: number, b: number): boolean => a === b || abs(a - b) < 1e-5 * max(abs(a), 1);

/** These refuse booleans, and have typed forms that take them: `abs` has `absf` and `absi`. */
const generic: Record<string, Maths> = {
  abs,
  sign: (a) => sign(a) || 0,
  floor,
  ceil,
  round: (a) => sign(a) * Math.round(abs(a)),
  min,
  max,
  clamp: (a, low, high) => min(max(a, low), high),
  lerp: (a, b, weight) => a + (b - a) * weight,
};

const numeric: Record<string, Maths> = {
  sqrt,
  atan2,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  atan: Math.atan,
  pow: Math.pow,
  exp: Math.exp,
  log: Math.log,
  asin: (a) => Math.asin(min(max(a, -1), 1)),
  acos: (a) => Math.acos(min(max(a, -1), 1)),
  fmod: (a, b) => a % b,
  deg_to_rad: (a) => a * (PI / 180),
  rad_to_deg: (a) => a * (180 / PI),
  is_zero_approx: (a) => isClose(a, 0),
  is_equal_approx: isClose,
  int: Number,
  float: Number,
  Vector2: (x, y) => [x, y].map(fround),
  Vector3: (x, y, z) => [x, y, z].map(fround),
};

/** Godot's function of this name, for so many arguments. The caller cuts the results that are integers. */
export function builtInFunction(name: string, count?: number): Operation | undefined {
  if (name === 'is_instance_valid') return isObject;
  const untyped = lookUp(generic, name);
  const apply = untyped ?? lookUp(numeric, name) ?? lookUp(generic, name.replace(/[fi]$/, ''));
  const takes = (value: unknown): boolean => isNumber(value) || (!untyped && value === !!value);
  const fits = !count || count === apply?.length || (count === 3 && (apply === min || apply === max));
  return (
    apply &&
    ((a = 0, b = 0, c = a) => {
      if (untyped?.length === 1 && fits && dimension(a)) return mapAxes(a, apply as typeof abs);
      return fits && takes(a) && takes(b) && takes(c) ? apply(Number(a), Number(b), Number(c)) : undefined;
    })
  );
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

/** The first parameter is the vector itself, and any second is a vector of the same size. */
export const vectorMethods: Record<string, Operation> = {
  length: (a) => distance(a, 0),
  length_squared: (a) => sum(a, 0, squaredGap),
  distance_to: distance,
  distance_squared_to: (a, b) => sum(a, b, squaredGap),
  dot: (a, b) => sum(a, b, product),
  normalized: (a) => divide(a, distance(a, 0) || 1),
  angle: (a) => (dimension(a) > 2 ? undefined : fround(atan2(axis(a, 1), axis(a, 0)))),
  is_zero_approx: (a) => !sum(a, 0, apart),
  is_equal_approx: (a, b) => !sum(a, b, apart),
  abs: (a) => mapAxes(a, abs),
};

/** The methods of strings, arrays and dictionaries. */
export const containerMethods: Record<string, Operation> = {
  size: sizeOf,
  length: sizeOf,
  is_empty: (a) => (sizeOf(a) === undefined ? undefined : !sizeOf(a)),
  has: contains,
  contains,
  begins_with: (a, b) => (isString(a) && isString(b) ? a.startsWith(b) : undefined),
  ends_with: (a, b) => (isString(a) && isString(b) ? a.endsWith(b) : undefined),
};
