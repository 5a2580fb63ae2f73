/** How each of Godot's value types is laid out as numbers, so that it can be interpolated and blended. */
import { round } from './approx.ts';
import type { Lanes } from './lanes.ts';
import { isNumbers, Resource, type Value } from './value.ts';

export interface ValueType {
  /** Types of one family blend with each other, as `int` does with `float` and `Vector2i` with `Vector2`. */
  readonly family: string;
  /** The rest value where RESET gives none. For a list, this is one element's. */
  readonly zero: readonly number[];
  readonly form: 'number' | 'vector' | 'quaternion' | 'transform' | 'list' | 'text';
  readonly rounds: 'no' | 'int' | 'bool';
}

const ZEROS = new Map<string, readonly number[]>([
  ['Vector2', [0, 0]],
  ['Vector3', [0, 0, 0]],
  ['Vector4', [0, 0, 0, 0]],
  ['Rect2', [0, 0, 0, 0]],
  ['Plane', [0, 0, 0, 0]],
  ['AABB', [0, 0, 0, 0, 0, 0]],
  ['Color', [0, 0, 0, 1]],
  ['Quaternion', [0, 0, 0, 1]],
  ['Transform2D', [1, 0, 0, 1, 0, 0]],
  ['Basis', [1, 0, 0, 0, 1, 0, 0, 0, 1]],
  ['Transform3D', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]],
]);

const known = new Map<string, ValueType | undefined>();

function describe(name: string): ValueType | undefined {
  const rounds = name === 'bool' ? 'bool' : /^int|Int|\di$/.test(name) ? 'int' : 'no';
  if (/^(bool|int|float)$/.test(name)) return { family: 'number', zero: [0], form: 'number', rounds };
  if (/^String(Name)?$/.test(name)) return { family: 'text', zero: [0], form: 'text', rounds: 'int' };
  const element = /^Packed(Int|Float|Vector\d|Color)\d*Array$/.exec(name)?.[1];
  const family = element ?? name.replace(/i$/, '');
  const zero = ZEROS.get(family);
  if (element) return { family: `${zero ? family : 'number'}[]`, zero: zero ?? [0], form: 'list', rounds };
  const form = family === 'Quaternion' ? 'quaternion' : /^[TB]/.test(family) ? 'transform' : 'vector';
  return zero && { family, zero, form, rounds };
}

/** The type of that name, or `undefined` for one that only steps from key to key, such as a resource. */
export function valueType(name: string, value?: Value): ValueType | undefined {
  const typed = name === 'Array' && Array.isArray(value) ? packedTypeName(value) : name;
  if (!known.has(typed)) known.set(typed, describe(typed));
  return known.get(typed);
}

function packedTypeName(items: readonly Value[]): string {
  const element = inferTypeName(items[0] ?? 0);
  if (items.some((item) => inferTypeName(item) !== element)) return 'Array';
  return `Packed${element === 'float' ? 'Float' : element}Array`;
}

/** The likeliest type of a value from JavaScript, where numbers are floats and four of them are a colour. */
export function inferTypeName(value: Value): string {
  if (isNumbers(value)) {
    const name = [...ZEROS].find(([type, zero]) => zero.length === value.length && !/^(Vector4|R|P|A)/.test(type));
    return name?.[0] ?? 'Array';
  }
  if (value === null) return 'Nil';
  if (typeof value === 'object')
    return value instanceof Resource ? 'Object' : value instanceof Map ? 'Dictionary' : 'Array';
  return typeof value === 'string' ? 'String' : typeof value === 'number' ? 'float' : 'bool';
}

/** The value's numbers, or `undefined` if it does not have the type's shape. */
export function toLanes(type: ValueType, value: Value): readonly number[] | undefined {
  const { form, zero } = type;
  if (form === 'number') return typeof value === 'number' || typeof value === 'boolean' ? [Number(value)] : undefined;
  if (form === 'text') return typeof value === 'string' ? Array.from(value, (c) => c.codePointAt(0) ?? 0) : undefined;
  if (form !== 'list') return isNumbers(value) && value.length === zero.length ? value : undefined;
  const lanes: unknown = Array.isArray(value) && value.flat();
  return isNumbers(lanes) && lanes.length % zero.length === 0 ? lanes : undefined;
}

export function roundLanes(type: ValueType, { values, length }: Lanes): void {
  if (type.rounds === 'bool') values[0] = Number(Math.fround(values[0]) >= 0.5);
  if (type.rounds !== 'int') return;
  for (let i = 0; i < length; i++) values[i] = round(type.form === 'number' ? values[i] : Math.fround(values[i]));
}

function character(code: number): string {
  const isValid = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isValid ? String.fromCodePoint(code) : ' ';
}

export function fromLanes(type: ValueType, lanes: Lanes): Value {
  const numbers = lanes.toArray();
  const width = type.zero.length;
  if (type.form === 'number') return type.rounds === 'bool' ? numbers[0] > 0 : numbers[0];
  if (type.form === 'text') return numbers.map(character).join('');
  if (type.form !== 'list' || width === 1) return numbers;
  return Array.from({ length: numbers.length / width }, (_, i) => numbers.slice(i * width, (i + 1) * width));
}
