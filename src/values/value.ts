/**
 * A Godot value. Vectors, colours, rectangles and transforms are flat arrays of numbers, column by column, as in
 * gl-matrix; a packed array of vectors is an array of those; a Dictionary is a Map.
 */
export type Value = null | boolean | number | string | Resource | readonly Value[] | ReadonlyMap<Value, Value>;

/** What the API takes: a value, where a vector may also be `{ x, y }`, `{ r, g, b }` or a typed array. */
export type ValueInput =
  | Value
  | ArrayLike<number>
  | { x: number; y: number; z?: number; w?: number }
  | { r: number; g: number; b: number; a?: number };

/** One of the engine's classes. */
export interface EngineClass {
  /** The class's own name, then its ancestors'. */
  readonly lineage: readonly string[];
  readonly defaults: ReadonlyMap<string, Value>;
  readonly signals: readonly string[];
}

/** A node or resource as its file describes it. It is shared by every copy of the scene, and never changes. */
export class ObjectData {
  declare readonly path: string;
  declare readonly type: string;
  /** What the file stores. */
  readonly properties: Map<string, Value> = new Map();
  /** @internal */
  declare readonly engineClass: EngineClass | undefined;

  constructor(path: string, type: string);
  /** @internal */
  constructor(path: string, type: string, engineClass?: EngineClass);
  constructor(path: string, type: string, engineClass?: EngineClass) {
    this.path = path;
    this.type = type;
    this.engineClass = engineClass;
  }

  /** The stored value, or else the class's default. */
  get(name: string): Value | undefined {
    return this.properties.has(name) ? this.properties.get(name) : this.engineClass?.defaults.get(name);
  }

  isClass(name: string): boolean {
    return this.type === name || !!this.engineClass?.lineage.includes(name);
  }
}

/** A texture, sound, shape, material or the like. Its `path` is Godot's, as in `res://hero.png`. */
export class Resource extends ObjectData {
  /** Where to load a picture or sound from. */
  url: string | undefined;
}

export function isNumbers(value: unknown): value is readonly number[] {
  // The built-in test is much the quicker before the code is optimised, which is when every key of a clip comes here.
  return Array.isArray(value) && (value.every(Number.isFinite) || value.every((item) => typeof item === 'number'));
}

export function toValue(input: ValueInput): Value {
  if (typeof input !== 'object' || !input || input instanceof Resource || input instanceof Map) return input;
  if ('x' in input) return [input.x, input.y, input.z, input.w].filter((lane) => lane !== undefined);
  if ('length' in input) return Array.from(input as ArrayLike<ValueInput>, toValue);
  return 'r' in input ? [input.r, input.g, input.b, input.a ?? 1] : new Map(Object.entries(input));
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b || Object.is(a, b);
  return a.length === b.length && a.every((item, i) => sameValue(item, b[i]));
}
