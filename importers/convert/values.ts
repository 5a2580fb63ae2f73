import type { ValueJson } from '../../src/format/value-schema.ts';
import { type NumericVariant, PACKED_STRIDES, type PackedType, type Reference, type Variant } from '../resource.ts';
import { shortestFloat32 } from './float32.ts';

/** Files store a Basis by row, and assets by column. */
const BY_COLUMN = [0, 3, 6, 1, 4, 7, 2, 5, 8, 9, 10, 11];

/** Godot's name for the value's type. */
export function typeName(value: Variant): string {
  if (value === null) return 'Nil';
  if (Array.isArray(value)) return 'Array';
  if (typeof value === 'object') return 'id' in value ? 'Object' : value.type;
  if (typeof value === 'number') return 'float';
  return typeof value === 'string' ? 'String' : 'bool';
}

function numberJson(value: number): ValueJson {
  if (Number.isFinite(value)) return value + 0;
  if (Number.isNaN(value)) return { float: 'nan' };
  return { float: value > 0 ? 'inf' : '-inf' };
}

export function byColumn(numbers: number[]): number[] {
  return numbers.map((_, i) => numbers[BY_COLUMN[i]]);
}

export function chunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.floor(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

function numbersJson({ type, numbers }: NumericVariant): ValueJson {
  const ordered = type === 'Basis' || type === 'Transform3D' ? byColumn(numbers) : numbers;
  const isInteger = type.endsWith('i') || type.startsWith('PackedInt');
  const narrow = isInteger ? Math.trunc : type === 'PackedFloat64Array' ? Number : shortestFloat32;
  const flat = ordered.map((number) => numberJson(narrow(number)));
  const stride: number | undefined = PACKED_STRIDES[type as PackedType];
  return stride > 1 ? chunks(flat, stride) : flat;
}

/** `keep` gives a resource's key in the asset. */
export function valueJson(value: Variant, keep: (reference: Reference) => string): ValueJson {
  if (typeof value === 'number') return numberJson(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => valueJson(item, keep));
  switch (value.type) {
    case 'int':
      return numberJson(value.value);
    case 'StringName':
    case 'NodePath':
      return value.text;
    case 'PackedByteArray':
      return Array.from(value.bytes);
    case 'PackedStringArray':
      return [...value.strings];
    case 'Dictionary':
      return { dictionary: value.entries.map(([key, item]) => [valueJson(key, keep), valueJson(item, keep)]) };
    case 'ExtResource':
    case 'SubResource':
      return { resource: keep(value) };
    default:
      return numbersJson(value);
  }
}

/** As `valueJson`, for a property. The engine holds most in 32 bits, and a binary file shows the digits of that. */
export function propertyJson(value: Variant, keep: (reference: Reference) => string): ValueJson {
  const isSingle = typeof value === 'number' && Math.fround(value) === value && !Number.isInteger(value);
  return valueJson(isSingle ? shortestFloat32(value) : value, keep);
}

/** How many values this one counts as, towards the limit on an asset's size. */
export function weigh(value: Variant): number {
  if (typeof value === 'string') return 1 + (value.length >> 3);
  if (typeof value !== 'object' || value === null) return 1;
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + weigh(item), 1);
  if ('numbers' in value) return 1 + value.numbers.length;
  if ('bytes' in value) return 1 + value.bytes.length;
  if ('text' in value) return weigh(value.text);
  if ('strings' in value) return weigh(value.strings);
  return 'entries' in value ? weigh(value.entries) : 1;
}
