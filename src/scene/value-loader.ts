import { FormatError } from '../base/errors.ts';
import { jsonPath } from '../format/json-path.ts';
import type { AssetJson } from '../format/schema.ts';
import type { ValueJson } from '../format/value-schema.ts';
import { type EngineClass, type ObjectData, Resource, type Value } from '../values/value.ts';

/** The keys that lead to a part of the asset. */
export type JsonPlace = readonly (string | number)[];

export function reject(place: JsonPlace, cause: string): never {
  throw new FormatError(jsonPath(...place), cause);
}

/** Follows a reference into one of the asset's tables. */
export function lookUp<T>(table: ReadonlyMap<string, T>, key: string, place: JsonPlace): T {
  return table.get(key) ?? reject(place, `refers to "${key}", which the asset lacks.`);
}

export function loadTable<From, To>(
  table: Readonly<Record<string, From>> | undefined,
  load: (entry: From, key: string) => To,
): Map<string, To> {
  return new Map(Object.entries(table ?? {}).map(([key, entry]) => [key, load(entry, key)]));
}

/** Turns an asset's classes, resources and values into their run-time form. */
export class ValueLoader {
  declare readonly resources: Map<string, Resource>;
  declare readonly classes: Map<string, EngineClass>;

  constructor(json: AssetJson, resolveUrl: (url: string) => string) {
    const declared = loadTable(json.classes, (entry) => entry);
    const classes = loadTable(json.classes, (_, name) => {
      const lineage = new Set([name]);
      for (const own of lineage) lineage.add(declared.get(own)?.extends ?? own);
      const signals = [...lineage].flatMap((own) => declared.get(own)?.signals ?? []);
      return { lineage: [...lineage], signals, defaults: new Map<string, Value>() };
    });
    this.classes = classes;
    this.resources = loadTable(json.resources, ({ type, url }, path) =>
      Object.assign(new Resource(path, type, classes.get(type)), { url: url && resolveUrl(url) }),
    );
    for (const { lineage, defaults } of classes.values()) {
      for (const name of [...lineage].reverse()) {
        this.assign({ properties: defaults }, declared.get(name)?.defaults, ['classes', name, 'defaults']);
      }
    }
    for (const [path, resource] of this.resources) {
      this.assign(resource, json.resources?.[path].properties, ['resources', path, 'properties']);
    }
  }

  assign(to: Pick<ObjectData, 'properties'>, from: Record<string, ValueJson> | undefined, place: JsonPlace): void {
    for (const [name, value] of Object.entries(from ?? {}))
      to.properties.set(name, this.value(value, [...place, name]));
  }

  value(json: ValueJson, place: JsonPlace): Value {
    if (typeof json !== 'object' || !json) return json;
    if (Array.isArray(json)) return json.map((item) => this.value(item, place));
    if ('resource' in json) return lookUp(this.resources, json.resource, place);
    if ('float' in json) return Number(json.float.replace('inf', 'Infinity'));
    return new Map(this.value(json.dictionary, place) as [Value, Value][]);
  }
}
