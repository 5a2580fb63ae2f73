/** A uniform's present value, as the numbers that a GPU takes. */
import { BOXED } from '../nodes/layout.ts';
import type { Store } from '../nodes/store.ts';
import type { ObjectData, Value } from '../values/value.ts';
import { globalValues } from './globals.ts';
import type { ShaderUniform } from './shader-code.ts';
import type { NumberShape } from './shapes.ts';

/** The value of a uniform whose property is not held as plain numbers in the store. */
export function boxedParameter(store: Store, owner: ObjectData, { property, initial }: ShaderUniform): Value {
  return globalValues.get(property) ?? store.peek(owner, property) ?? initial;
}

/** An entry of a matrix that is given as a Transform2D, a Basis or a Transform3D. An origin goes in the last column. */
function matrixEntry(numbers: ArrayLike<Value>, start: number, count: number, size: number, index: number): number {
  const rows = Math.floor(Math.sqrt(count));
  const row = index % size;
  const column = Math.floor(index / size);
  const isOrigin = count > rows * rows && size > rows && column === size - 1;
  if (row >= rows || (column >= rows && !isOrigin)) return Number(row === column);
  return Number(numbers[start + (isOrigin ? rows : column) * rows + row]);
}

type UniformNumbers = Float32Array | Int32Array | Uint32Array;

const single: Value[] = [0];

/** Fills one element from `count` numbers. A vector of truth values is given as one number, of flags. */
function writeElement(
  out: UniformNumbers,
  at: number,
  shape: NumberShape,
  numbers: ArrayLike<Value>,
  start: number,
  count: number,
): void {
  const { scalar, rows, columns } = shape;
  const size = rows * columns;
  for (let i = 0; i < size; i++) {
    if (count === size || (columns === 1 && count !== 1)) out[at + i] = i < count ? Number(numbers[start + i]) : 0;
    else if (columns > 1) out[at + i] = matrixEntry(numbers, start, count, rows, i);
    else out[at + i] = scalar === 'bool' ? (Number(numbers[start]) >> i) & 1 : 0;
  }
}

function writeValue(out: UniformNumbers, at: number, shape: NumberShape, value: Value | undefined): void {
  single[0] = value ?? 0;
  const numbers: readonly Value[] = Array.isArray(value) ? value : single;
  writeElement(out, at, shape, numbers, 0, numbers.length);
}

/** `owner` is the material, or the node for an instance uniform. What an array's value leaves out is zero. */
export function readParameter(
  out: UniformNumbers,
  store: Store,
  owner: ObjectData,
  uniform: ShaderUniform,
  shape: NumberShape,
): void {
  const slot = store.layout.find(owner, uniform.property);
  const isUnboxed = slot && slot.id < store.flags.length && !(store.flags[slot.id] & BOXED);
  const value = isUnboxed ? null : boxedParameter(store, owner, uniform);
  const size = shape.rows * shape.columns;
  if (uniform.length === 0) {
    if (isUnboxed) writeElement(out, 0, shape, store.numbers, slot.offset, slot.size);
    else writeValue(out, 0, shape, value);
    return;
  }
  out.fill(0);
  const items: readonly Value[] = Array.isArray(value) ? value : single;
  const count = isUnboxed ? slot.size : items === single ? 0 : items.length;
  if (!isUnboxed && Array.isArray(items[0])) {
    for (let i = 0; i < Math.min(count, uniform.length); i++) writeValue(out, i * size, shape, items[i]);
  } else {
    for (let i = 0; i < Math.min(count, out.length); i++)
      out[i] = isUnboxed ? store.numbers[slot.offset + i] : Number(items[i]);
  }
}
