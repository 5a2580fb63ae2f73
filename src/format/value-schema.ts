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

/**
 * The schema, except that input is checked by the one that `choose` gives for it, if any. valibot makes an object for
 * each number that it checks, and a message for each option that it tries, so common input is worth a short cut.
 */
function checkedBy<Schema extends v.GenericSchema>(
  schema: Schema,
  choose: (json: unknown) => v.GenericSchema | false | undefined,
): Schema {
  return { ...schema, '~run': (data, config) => (choose(data.value) || schema)['~run'](data, config) };
}

const anything = v.unknown();
const areNumbers = (json: unknown): json is number[] => Array.isArray(json) && json.every(Number.isFinite);

const nested: v.GenericSchema<ValueJson> = v.lazy(() => valueSchema);

const anyValue = v.union([
  v.number(),
  v.array(nested),
  v.string(),
  v.boolean(),
  v.null(),
  v.strictObject({ resource: v.string() }),
  v.strictObject({ dictionary: v.array(v.strictTuple([nested, nested])) }),
  v.strictObject({ float: v.picklist(['inf', '-inf', 'nan']) }),
]);

export const valueSchema: v.GenericSchema<ValueJson> = checkedBy(
  anyValue,
  (json) => (typeof json === 'string' || typeof json === 'boolean' || areNumbers(json)) && anything,
);

const isTable = (json: unknown): json is object => typeof json === 'object' && json !== null && !Array.isArray(json);
const notTable = v.custom(isTable, 'Invalid type: Expected Object');

/** A record that is checked as an object, since valibot's own lets anything through under a name such as `constructor`. */
export function table<Entry extends v.GenericSchema>(
  entry: Entry,
): v.GenericSchema<Record<string, v.InferInput<Entry>>> {
  const objectLike = (json: object) => v.strictObject(Object.fromEntries(Object.keys(json).map((key) => [key, entry])));
  // Only `schema.json` reads this description, so it can do without the code of `v.record`.
  const record = { ...anything, type: 'record', expects: 'Object', key: v.string(), value: entry };
  return checkedBy(record as never, (json) => (isTable(json) ? objectLike(json) : notTable));
}

type TypedSchema = v.GenericSchema & { entries: { type: { literal: string } } };

/** Objects that their `type` tells apart. Unlike valibot's `variant`, it goes straight to the right one. */
export function byType<const Options extends readonly TypedSchema[]>(
  options: Options,
): v.UnionSchema<Options, undefined> {
  const schemas = new Map(options.map((option) => [option.entries.type.literal, option]));
  const unknownType = v.strictObject({ type: v.picklist([...schemas.keys()]) });
  return checkedBy(v.union(options), (json) => schemas.get(Object(json).type) ?? unknownType);
}

/** A list that is usually long, and all numbers or all rows of numbers. */
export function numericList<Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, undefined> {
  // The item's schema has the last word on the first item, and the others need only be of the same shape.
  const isUniform = (json: unknown): boolean =>
    Array.isArray(json) &&
    v.is(item, json[0]) &&
    (areNumbers(json) || json.every((row) => areNumbers(row) && row.length === json[0].length));
  return checkedBy(v.array(item), (json) => isUniform(json) && anything);
}

export const number = v.number();
export const text = v.string();
export const numbers = numericList(number);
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
