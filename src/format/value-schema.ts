import * as v from 'valibot';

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

const nested: v.GenericSchema<ValueJson> = v.lazy(() => valueSchema);

export const valueSchema: v.GenericSchema<ValueJson> = v.union([
  v.number(),
  v.array(nested),
  v.string(),
  v.boolean(),
  v.null(),
  v.strictObject({ resource: v.string() }),
  v.strictObject({ dictionary: v.array(v.strictTuple([nested, nested])) }),
  v.strictObject({ float: v.picklist(['inf', '-inf', 'nan']) }),
]);

const isTable = (json: unknown): boolean => typeof json === 'object' && json !== null && !Array.isArray(json);

/** A record that is checked as a Map, since valibot's own lets anything through under a name such as `constructor`. */
export function table<Entry extends v.GenericSchema>(
  entry: Entry,
): v.GenericSchema<Record<string, v.InferInput<Entry>>> {
  const asMap = v.pipe(
    v.custom<object>(isTable, 'Invalid type: Expected Object'),
    v.transform((json) => new Map(Object.entries(json))),
    v.map(v.string(), entry),
  );
  return { ...v.record(v.string(), entry), '~run': asMap['~run'] as never };
}

export const number = v.number();
export const text = v.string();
export const numbers = v.array(number);
export const vector2 = v.strictTuple([number, number]);
export const vector3 = v.strictTuple([number, number, number]);
export const quaternion = v.strictTuple([number, number, number, number]);
export const properties = table(valueSchema);

// A setting that is left out has Godot's default.
export const maybeNumber = v.optional(number);
export const maybeText = v.optional(text);
export const maybeFlag = v.optional(v.boolean());

/** One of Godot's enumerations, which count from 0. */
export function maybeEnum(count: number): v.OptionalSchema<v.PicklistSchema<number[], undefined>, undefined> {
  return v.optional(v.picklist([...Array(count).keys()]));
}
