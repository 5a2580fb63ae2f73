import type { ClassJson } from '../src/format/schema.ts';
import table from './class-table.json' with { type: 'json' };

/** The engine's node and resource classes, as scripts/dump-classes.ts found them. */
const CLASSES = new Map(Object.entries(table as unknown as Record<string, ClassJson>));

export function isEngineClass(type: string): boolean {
  return CLASSES.has(type);
}

/** The class, then its ancestors. */
export function lineage(type: string): string[] {
  const parent = CLASSES.get(type)?.extends;
  return parent ? [type, ...lineage(parent)] : [type];
}

export function isA(type: string, ...bases: string[]): boolean {
  return lineage(type).some((ancestor) => bases.includes(ancestor));
}

/** The `classes` table for an asset that holds these types. */
export function describeClasses(types: Iterable<string>): Map<string, ClassJson> {
  const used = new Set([...new Set(types)].flatMap(lineage));
  return structuredClone(new Map([...CLASSES].filter(([type]) => used.has(type))));
}
