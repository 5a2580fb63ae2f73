/**
 * Writes JSON Schema with its TypeScript type attached. The result is plain data, which is published as `schema.json` and
 * which validate.ts reads. A schema library would put 2 KB more into every game, and is slow on long lists of keys.
 */
export interface Schema<T = unknown> {
  readonly $ref?: string;
  readonly anyOf?: readonly Schema[];
  readonly enum?: readonly unknown[];
  readonly type?: string;
  readonly items?: Schema | readonly Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | false;
  /** It is never there, and only carries the type. */
  readonly valid?: T;
}

export interface Optional<T = unknown> {
  readonly optional: Schema<T>;
}

export type Entries = Readonly<Record<string, Schema | Optional>>;
export type Infer<S> = S extends Optional<infer T> ? T | undefined : S extends Schema<infer T> ? T : never;

type Flat<T> = { [Key in keyof T]: T[Key] } & {};
type OptionalKeys<E> = { [Key in keyof E]: E[Key] extends Optional ? Key : never }[keyof E];
type ObjectOf<E> = Flat<
  { -readonly [Key in Exclude<keyof E, OptionalKeys<E>>]: Infer<E[Key]> } & {
    -readonly [Key in OptionalKeys<E>]?: Infer<E[Key]>;
  }
>;

export const DEFINITIONS = '#/$defs/';

export const number: Schema<number> = { type: 'number' };
export const text: Schema<string> = { type: 'string' };
export const flag: Schema<boolean> = { type: 'boolean' };
export const nothing: Schema<null> = { type: 'null' };

export function oneOf<const T>(...values: T[]): Schema<T> {
  return { enum: values };
}

/** The options are told apart by their type, and objects by their first key and its value. */
export function union<const Options extends Schema[]>(...options: Options): Schema<Infer<Options[number]>> {
  return { anyOf: options };
}

/** A schema among the definitions. Only so can one hold itself. */
export function named<T>(name: string): Schema<T> {
  return { $ref: DEFINITIONS + name };
}

export function optional<T>(schema: Schema<T>): Optional<T> {
  return { optional: schema };
}

export function array<T>(items: Schema<T>): Schema<T[]> {
  return { type: 'array', items };
}

export function tuple<Items extends Schema[]>(...items: Items): Schema<{ [Key in keyof Items]: Infer<Items[Key]> }> {
  return { type: 'array', items, minItems: items.length, maxItems: items.length };
}

/** An object with any keys. */
export function table<T>(entry: Schema<T>): Schema<Record<string, T>> {
  return { type: 'object', additionalProperties: entry };
}

/** An object with these keys and no others. */
export function object<const E extends Entries>(entries: E): Schema<ObjectOf<E>> {
  const properties: Record<string, Schema> = {};
  const required: string[] = [];
  for (const [key, entry] of Object.entries(entries)) {
    properties[key] = 'optional' in entry ? entry.optional : entry;
    if (properties[key] === entry) required.push(key);
  }
  return { type: 'object', properties, required, additionalProperties: false };
}
