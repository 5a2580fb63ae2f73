import { UnknownNameError } from '../base/errors.ts';
import type { Lanes } from '../values/lanes.ts';
import { toValue, type Value, type ValueInput } from '../values/value.ts';
import type { TweenTarget } from './target.ts';

type PlainObject = Record<string | number, unknown>;

const isObject = (value: unknown): value is PlainObject => typeof value === 'object' && value !== null;

/** The keys under which a vector or a colour keeps its numbers. Any other value has none. */
function laneKeysOf(value: unknown): readonly (string | number)[] {
  if (!isObject(value)) return [];
  const names = 'x' in value ? 'xyzw' : 'r' in value ? 'rgba' : undefined;
  const keys = names
    ? [...names].filter((name) => name in value)
    : Array.from({ length: Number(value.length) }, (_, i) => i);
  return keys.every((key) => typeof value[key] === 'number') ? keys : [];
}

/** A field of one of the game's own objects. A vector is changed in place, so that it keeps its class. */
export class ObjectField implements TweenTarget {
  readonly isGone = false;
  readonly #owner: PlainObject;
  readonly #name: string;
  readonly #laneKeys: readonly (string | number)[];

  /** `path` is a field's name, or several with colons between them, as in `position:x`. */
  constructor(object: object, path: string) {
    const names = path.split(':');
    let [owner, value]: unknown[] = [object, object];
    for (const name of names) {
      owner = value;
      if (!isObject(owner) || !(name in owner)) throw new UnknownNameError('field', name, Object.keys(owner ?? {}));
      value = owner[name];
    }
    this.#owner = owner as PlainObject;
    this.#name = names[names.length - 1];
    this.#laneKeys = laneKeysOf(value);
  }

  get(): Value {
    const value = this.#owner[this.#name];
    const keys = this.#laneKeys;
    if (keys.length > 0 && isObject(value)) return keys.map((key) => Number(value[key]));
    return toValue((value ?? null) as ValueInput);
  }

  set(value: Value): void {
    const keys = this.#laneKeys;
    const vector = this.#owner[this.#name];
    if (Array.isArray(value) && value.length === keys.length && isObject(vector)) {
      this.#fill(vector, value);
    } else {
      this.#owner[this.#name] = value;
    }
  }

  setNumbers({ values, length }: Lanes): boolean {
    const keys = this.#laneKeys;
    const present = this.#owner[this.#name];
    if (typeof present === 'number') this.#owner[this.#name] = values[0];
    else if (length !== keys.length || !isObject(present)) return false;
    else this.#fill(present, values);
    return true;
  }

  /** The vector is then assigned, for the sake of a setter. A field that is read-only just ignores that. */
  #fill(vector: PlainObject, numbers: ArrayLike<unknown>): void {
    const keys = this.#laneKeys;
    for (let i = 0; i < keys.length; i++) vector[keys[i]] = numbers[i];
    Reflect.set(this.#owner, this.#name, vector);
  }
}
