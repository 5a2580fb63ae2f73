import type { Place, Warn } from '../errors.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import { asArray, asFlag, asNumber, asNumbers, asText } from '../variant.ts';
import { shortestFloat32 } from './float32.ts';
import { chunks } from './values.ts';

/**
 * Reads stored settings for the asset. Each method gives `undefined` for a setting that has its default, and
 * also, after a warning, for one whose value makes no sense.
 */
export class Fields {
  readonly properties: StoredProperties;
  readonly place: Place;
  readonly #warn: Warn;
  readonly #prefix: string;

  constructor({ properties, place }: { properties: StoredProperties; place: Place }, warn: Warn, prefix = '') {
    this.properties = properties;
    this.place = place;
    this.#warn = warn;
    this.#prefix = prefix;
  }

  /** The settings whose names start with `prefix`, such as `tracks/3/`. */
  under(prefix: string): Fields {
    return new Fields(this, this.#warn, this.#prefix + prefix);
  }

  /** The groups `stem0/`, `stem1/` and so on, for as long as they have the setting `key`. */
  series(stem: string, key: string): Fields[] {
    const groups: Fields[] = [];
    while (this.get(`${stem}${groups.length}/${key}`) !== undefined)
      groups.push(this.under(`${stem}${groups.length}/`));
    return groups;
  }

  /** The names in the settings `stem/<name>/key`. */
  named(stem: string, key: string): string[] {
    const parts = [...this.properties.keys()].map((name) => name.split('/'));
    return parts.filter((part) => part.length === 3 && part[0] === stem && part[2] === key).map((part) => part[1]);
  }

  get(name: string): Variant | undefined {
    return this.properties.get(this.#prefix + name);
  }

  warn(message: string): void {
    this.#warn(this.place, message);
  }

  flag(name: string, byDefault = false): boolean | undefined {
    return this.#read(name, asFlag, byDefault);
  }

  text(name: string, byDefault = ''): string | undefined {
    return this.#read(name, asText, byDefault);
  }

  double(name: string, byDefault = 0): number | undefined {
    return this.#read(name, (value) => finite(asNumber(value)), byDefault);
  }

  /** A number that Godot holds in 32 bits. */
  single(name: string, byDefault = 0): number | undefined {
    return this.#read(name, (value) => finite(shortestFloat32(asNumber(value) ?? NaN)), byDefault);
  }

  /** One of an enumeration's `count` values. */
  choice(name: string, count: number, byDefault = 0): number | undefined {
    const inRange = (index = NaN): number | undefined =>
      Number.isInteger(index) && index >= 0 && index < count ? index : undefined;
    return this.#read(name, (value) => inRange(asNumber(value)), byDefault);
  }

  vector2(name: string, [x, y] = [0, 0]): [number, number] | undefined {
    const vector = this.#read(name, (value) => finiteSingles(value, 2) as [number, number] | undefined);
    return vector?.[0] === x && vector[1] === y ? undefined : vector;
  }

  list(name: string): Variant[] {
    return this.#read(name, asArray) ?? [];
  }

  /** A flat list that stands for records of `size` values each. */
  records(name: string, size: number): Variant[][] {
    const whole = (items?: Variant[]): Variant[] | undefined =>
      items && items.length % size === 0 ? items : undefined;
    return chunks(this.#read(name, (value) => whole(asArray(value))) ?? [], size);
  }

  #read<Value>(name: string, read: (value: Variant) => Value | undefined, byDefault?: Value): Value | undefined {
    const stored = this.get(name);
    if (stored === undefined || stored === null) return undefined;
    const value = read(stored);
    if (value === undefined) this.warn(`"${this.#prefix}${name}" has a value that we do not know, and is ignored.`);
    return value === byDefault ? undefined : value;
  }
}

function finite(value: number | undefined): number | undefined {
  return Number.isFinite(value) ? (value as number) + 0 : undefined;
}

/** The value's numbers as 32-bit floats, if all are finite and there are `count` of them. */
export function finiteSingles(value: Variant | undefined, count?: number): number[] | undefined {
  const numbers = asNumbers(value)?.map(shortestFloat32);
  return numbers?.every(Number.isFinite) && numbers.length === (count ?? numbers.length) ? numbers : undefined;
}
