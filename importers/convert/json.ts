import type { NodeJson } from '../../src/format/schema.ts';

/** The object without its `undefined` members, which an asset leaves out. */
export function defined<Json extends object>(json: Json): Json {
  const kept: Partial<Json> = {};
  for (const key in json) if (json[key] !== undefined) kept[key] = json[key];
  return kept as Json;
}

export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** An object for a table, or `undefined` for an empty one. `fromEntries` makes `__proto__` a key like any other. */
export function table<Item>(entries: Map<string, Item>): Record<string, Item> | undefined {
  return entries.size > 0 ? Object.fromEntries(entries) : undefined;
}

/** The root's parent is `..`, which no node has for its path. */
export function parentPath(path: string): string {
  if (path === '.') return '..';
  return path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.';
}

export function numberOf({ properties }: NodeJson, name: string, byDefault: number): number {
  const value = properties?.[name];
  return typeof value === 'number' ? value : byDefault;
}

export function vectorOf({ properties }: NodeJson, name: string, byDefault: number[]): number[] {
  const value = properties?.[name];
  const fits = Array.isArray(value) && value.length === byDefault.length && value.every(Number.isFinite);
  return fits ? (value as number[]) : byDefault;
}
