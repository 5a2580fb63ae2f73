import type { ClipJson } from '../../src/format/clip-schema.ts';
import type { GraphJson } from '../../src/format/graph-schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { ImportError, type Place, type Warn } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource, Loader, ReferenceTarget } from '../loader.ts';
import type { Reference, StoredProperties, Variant } from '../resource.ts';
import { asReference } from '../variant.ts';
import { table } from './json.ts';
import { propertyJson, valueJson, weigh } from './values.ts';

/** A named entry takes several times the memory of a number. */
const ENTRY_WEIGHT = 6;

/** What the parts of one conversion share: the loader, and the asset's tables as they fill. */
export class Context {
  readonly loader: Loader;
  readonly warn: Warn;
  readonly graphs = new Map<string, GraphJson>();
  readonly libraries = new Map<string, Record<string, string>>();
  readonly clips = new Map<string, ClipJson>();
  /** The resources that kept values refer to, by key. They are converted last. */
  readonly referenced = new Map<string, ReferenceTarget>();
  readonly #source: Place;
  #values = 0;
  #graphNodes = 0;

  constructor(loader: Loader, source: string) {
    this.loader = loader;
    this.warn = loader.warn;
    this.#source = { file: source };
  }

  readonly keep = (reference: Reference): string => {
    const target = this.loader.target(reference);
    if (!this.referenced.has(target.key)) this.referenced.set(target.key, target);
    this.spend(weigh(target.key));
    return target.key;
  };

  value(value: Variant): ValueJson {
    this.spend(weigh(value));
    return valueJson(value, this.keep);
  }

  properties(properties: StoredProperties, keep = this.keep): Record<string, ValueJson> | undefined {
    this.spendOn(properties);
    return table(new Map([...properties].map(([name, value]) => [name, propertyJson(value, keep)])));
  }

  /** The resource that a value refers to. A missing one, or one of another class, is reported. */
  follow(value: Variant | undefined, type?: string): LoadedResource | undefined {
    const reference = asReference(value);
    const resource = reference && this.loader.load(this.loader.target(reference));
    if (!resource || type === undefined || resource.type === type) return resource;
    this.warn(resource.place, `this ${resource.type} is used where the class ${type} belongs, and is left out.`);
    return undefined;
  }

  /** Instances and shared graph nodes repeat their content, so a small file could otherwise fill the memory. */
  spend(values: number): void {
    this.#values += values;
    if (this.#values <= LIMITS.values) return;
    throw new ImportError(this.#source, `the asset would hold over ${LIMITS.values} values.`);
  }

  spendOn(properties: StoredProperties): void {
    for (const [name, value] of properties) this.spend(ENTRY_WEIGHT + weigh(name) + weigh(value));
  }

  countGraphNode(): void {
    if (++this.#graphNodes <= LIMITS.graphNodes) return;
    throw new ImportError(this.#source, `the graphs have over ${LIMITS.graphNodes} nodes.`);
  }
}
