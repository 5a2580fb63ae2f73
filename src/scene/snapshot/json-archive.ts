import type { Archive } from '../../base/archive.ts';
import type { ValueJson } from '../../format/value-schema.ts';
import { Resource, type Value } from '../../values/value.ts';
import { reject, type ValueLoader } from '../value-loader.ts';

export type SnapshotSection = { [name: string]: ValueJson | SnapshotSection };

/** The inverse of `ValueLoader.value`. JSON would lose the sign of -0, which says that a clip faces backwards. */
export function valueToJson(value: Value): ValueJson {
  if (value instanceof Resource) return { resource: value.path };
  if (value instanceof Map) return { dictionary: valueToJson([...value]) } as ValueJson;
  if (Array.isArray(value)) return value.map(valueToJson);
  if (typeof value !== 'number' || (Number.isFinite(value) && !Object.is(value, -0))) return value as ValueJson;
  return { float: value === 0 ? '-0' : value > 0 ? 'inf' : value < 0 ? '-inf' : 'nan' } as ValueJson;
}

function isLike(restored: unknown, present: unknown): boolean {
  if (present === null) return true;
  if (restored === null || Number.isNaN(restored)) return false;
  return typeof restored === typeof present && Array.isArray(restored) === Array.isArray(present);
}

/** Keeps state by name, as plain data. With a loader it restores. */
export class JsonArchive implements Archive {
  declare readonly restores: boolean;
  readonly #loader: ValueLoader | undefined;
  readonly #sections: SnapshotSection[];
  readonly #place: (string | number)[] = ['state'];

  constructor(root: SnapshotSection, loader?: ValueLoader) {
    this.restores = !!loader;
    this.#loader = loader;
    this.#sections = [root];
  }

  has(name: string): boolean {
    return !this.restores || Object.hasOwn(this.#sections[0], name);
  }

  open(name: string | number): void {
    const [parent] = this.#sections;
    // Two classes of one extra may keep state for the same node.
    const section = Object.hasOwn(parent, name) ? parent[name] : this.#entry(name, {});
    this.#place.push(name);
    if (typeof section !== 'object' || !section || Array.isArray(section)) reject(this.#place, 'has the wrong type.');
    this.#sections.unshift(section as SnapshotSection);
  }

  close(): void {
    this.#sections.shift();
    this.#place.pop();
  }

  value<T>(name: string, value: T, isValid = (restored: unknown): boolean => isLike(restored, value)): T {
    const place = [...this.#place, name];
    const json = this.#entry(name, valueToJson(value as Value));
    const restored = this.#loader ? (this.#loader.value(json as ValueJson, place) as T) : value;
    if (this.restores && !isValid(restored)) reject(place, 'has the wrong type.');
    return restored;
  }

  numbers(names: readonly string[], values: Float64Array | Uint8Array | number[]): void {
    // A name that a snapshot lacks belongs to a node or track that has been added since.
    for (const [i, name] of names.entries()) if (this.has(name)) values[i] = this.value(name, values[i]);
  }

  #entry(name: string | number, value: ValueJson | SnapshotSection): ValueJson | SnapshotSection {
    const [section] = this.#sections;
    // A node may be called __proto__.
    if (!this.restores)
      Object.defineProperty(section, name, { value, enumerable: true, writable: true, configurable: true });
    return Object.hasOwn(section, name) ? section[name] : reject([...this.#place, name], 'is missing.');
  }
}
