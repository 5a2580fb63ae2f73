import type { ClipJson } from '../../src/format/clip-schema.ts';
import type { GraphJson } from '../../src/format/graph-schema.ts';
import type { ResourceJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { ImportError, type Place, type Warn } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource, Loader, ReferenceTarget } from '../loader.ts';
import { folderOf, RES, relativeUrl } from '../paths.ts';
import type { Reference, StoredProperties, Variant } from '../resource.ts';
import { asBytes, asReference } from '../variant.ts';
import { defined, table } from './json.ts';
import { dataUrl, MediaFiles, type MediaUrls } from './media-files.ts';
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
  readonly resources = new Map<string, ResourceJson>();
  readonly media: MediaFiles;
  readonly source: Place;
  #values = 0;
  #graphNodes = 0;

  constructor(loader: Loader, source: string, options: MediaUrls = {}) {
    const folder = folderOf(source.slice(RES.length));
    const { mediaUrl = (path) => relativeUrl(folder, path), addedFileUrl = dataUrl } = options;
    this.media = new MediaFiles(loader, { mediaUrl, addedFileUrl });
    this.loader = loader;
    this.warn = loader.warn;
    this.source = { file: source };
  }

  /** Has the resource converted into the asset, and gives its key there. */
  readonly keep = (reference: Reference): string => this.keepTarget(this.loader.target(reference));

  keepTarget(target: ReferenceTarget): string {
    if (!this.referenced.has(target.key)) this.referenced.set(target.key, target);
    this.spend(weigh(target.key));
    return target.key;
  }

  /** Adds a resource that no file has, once for each key, and gives the value that refers to it. */
  addResource(key: string, make: () => ResourceJson): { resource: string } {
    if (!this.resources.has(key)) this.resources.set(key, defined(make()));
    return { resource: key };
  }

  value(value: Variant): ValueJson {
    this.spend(weigh(value));
    return valueJson(value, this.keep);
  }

  properties(properties: StoredProperties, keep = this.keep): Record<string, ValueJson> | undefined {
    this.spendOn(properties);
    return table(new Map([...properties].map(([name, value]) => [name, propertyJson(value, keep)])));
  }

  /** As `properties`, without the named ones and without raw bytes. */
  propertiesExcept(properties: StoredProperties, ...names: string[]): Record<string, ValueJson> | undefined {
    return this.properties(
      new Map([...properties].filter(([name, value]) => !names.includes(name) && !asBytes(value))),
    );
  }

  /** Runs a step that the asset can do without, so that a broken file is only a warning. A full asset is still an error. */
  tolerate<Result>(step: () => Result): Result | undefined {
    const result = this.loader.tolerate(step);
    this.spend(0);
    return result;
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
    throw new ImportError(this.source, `the asset would hold over ${LIMITS.values} values.`);
  }

  spendOn(properties: StoredProperties): void {
    for (const [name, value] of properties) this.spend(ENTRY_WEIGHT + weigh(name) + weigh(value));
  }

  countGraphNode(): void {
    if (++this.#graphNodes <= LIMITS.graphNodes) return;
    throw new ImportError(this.source, `the graphs have over ${LIMITS.graphNodes} nodes.`);
  }
}
