import { Resource, type Value } from '../values/value.ts';
import type { Pair } from './cell.ts';

/** Reads what conversion baked into a resource or a dictionary. A value of the wrong kind counts as left out. */
export class Baked {
  readonly #values: ReadonlyMap<Value, Value> | undefined;

  constructor(from: Value | undefined) {
    this.#values = from instanceof Resource ? from.properties : from instanceof Map ? from : undefined;
  }

  value(name: string): Value | undefined {
    return this.#values?.get(name);
  }

  number(name: string, byDefault = 0): number {
    const value = this.value(name);
    return Number.isFinite(value) ? (value as number) : byDefault;
  }

  flag(name: string, byDefault = false): boolean {
    return Boolean(this.value(name) ?? byDefault);
  }

  /** As many numbers as the default has, or else the default. */
  vector(name: string, byDefault: readonly number[] = [0, 0]): readonly number[] {
    const value = this.value(name);
    return isVector(value, byDefault.length) ? value : byDefault;
  }

  /** Two whole numbers, of at least `least`. */
  wholePair(name: string, byDefault: Pair, least: number): Pair {
    return this.vector(name, byDefault).map((number) => Math.max(Math.trunc(number), least));
  }

  resource(name: string): Resource | undefined {
    const value = this.value(name);
    return value instanceof Resource ? value : undefined;
  }

  list(name: string): readonly Value[] {
    const value = this.value(name);
    return Array.isArray(value) ? value : [];
  }

  records(name: string): Baked[] {
    return this.list(name).map((record) => new Baked(record));
  }

  points(name: string): Pair[] {
    return pointsOf(this.value(name));
  }
}

export function isVector(value: unknown, size: number): value is readonly number[] {
  return Array.isArray(value) && value.length === size && value.every(Number.isFinite);
}

export function pointsOf(value: Value | undefined): Pair[] {
  return Array.isArray(value) ? value.filter((point) => isVector(point, 2)) : [];
}
