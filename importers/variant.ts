/** Lenient readings of a Variant: each gives `undefined` for a value of another kind. */
import type { Reference, Variant } from './resource.ts';

type Maybe = Variant | undefined;
type Tagged = Extract<Variant, { type: string }>;

function tagged(value: Maybe): Tagged | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
}

/** A float, an int or a bool, which Godot converts among freely. */
export function asNumber(value: Maybe): number | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  const object = tagged(value);
  return object?.type === 'int' ? object.value : undefined;
}

export function asFlag(value: Maybe): boolean | undefined {
  const number = asNumber(value);
  return number === undefined ? undefined : number !== 0;
}

/** A String, a StringName or a NodePath. */
export function asText(value: Maybe): string | undefined {
  if (typeof value === 'string') return value;
  const object = tagged(value);
  return object && 'text' in object ? object.text : undefined;
}

/** The flat numbers of a vector, a transform, a packed array or an Array of numbers. */
export function asNumbers(value: Maybe): number[] | undefined {
  if (Array.isArray(value)) return value.map((item) => asNumber(item) ?? 0);
  const object = tagged(value);
  return object && 'numbers' in object ? object.numbers : undefined;
}

/** An Array or a PackedStringArray. */
export function asArray(value: Maybe): Variant[] | undefined {
  if (Array.isArray(value)) return value;
  const object = tagged(value);
  return object?.type === 'PackedStringArray' ? object.strings : undefined;
}

/** The entries of a Dictionary whose keys are text. */
export function asMap(value: Maybe): Map<string, Variant> | undefined {
  const object = tagged(value);
  if (object?.type !== 'Dictionary') return undefined;
  const map = new Map<string, Variant>();
  for (const [key, item] of object.entries) {
    const name = asText(key);
    if (name !== undefined) map.set(name, item);
  }
  return map;
}

export function asReference(value: Maybe): Reference | undefined {
  const object = tagged(value);
  return object && 'id' in object ? object : undefined;
}

export function asBytes(value: Maybe): Uint8Array | undefined {
  const object = tagged(value);
  return object?.type === 'PackedByteArray' ? object.bytes : undefined;
}
