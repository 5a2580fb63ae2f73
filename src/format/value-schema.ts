import {
  array,
  flag,
  named,
  nothing,
  number,
  type Optional,
  object,
  oneOf,
  optional,
  type Schema,
  table,
  text,
  tuple,
  union,
} from './json-schema.ts';

/**
 * A Godot value as JSON. Vectors, colours, rectangles and transforms are flat arrays of numbers, column by column;
 * a packed array of vectors is an array of those.
 */
export type ValueJson =
  | null
  | boolean
  | number
  | string
  | ListJson
  | { resource: string }
  | { dictionary: [ValueJson, ValueJson][] }
  | { float: 'inf' | '-inf' | 'nan' };

/** An interface, so that TypeScript unfolds it lazily. As `ValueJson[]`, checking the built declarations never ends. */
interface ListJson extends Array<ValueJson> {}

export const valueSchema: Schema<ValueJson> = named('Value');

export const valueDefinition: Schema<ValueJson> = union(
  number,
  array(valueSchema),
  text,
  flag,
  nothing,
  object({ resource: text }),
  object({ dictionary: array(tuple(valueSchema, valueSchema)) }),
  object({ float: oneOf('inf', '-inf', 'nan') }),
);

export const numbers = array(number);
export const vector2 = tuple(number, number);
export const vector3 = tuple(number, number, number);
export const quaternion = tuple(number, number, number, number);
export const properties = table(valueSchema);

// A setting that is left out has Godot's default.
export const maybeNumber = optional(number);
export const maybeText = optional(text);
export const maybeFlag = optional(flag);

/** One of Godot's enumerations, which count from 0. */
export function maybeEnum(count: number): Optional<number> {
  return optional(oneOf(...Array(count).keys()));
}
