/**
 * A resource is shared by all that refer to it, unless it is `resource_local_to_scene`. Then each instance of a scene
 * has a copy of its own, so that one enemy can flash while the others do not.
 */
import type { NodeJson, ResourceJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { LIMITS } from '../limits.ts';
import type { ReferenceTarget } from '../loader.ts';
import type { Context } from './context.ts';
import { weigh } from './values.ts';
import { locateViewport } from './viewport-textures.ts';

type ValueTable = Record<string, ValueJson>;

/** A picture or a sound cannot change, so a copy of one would only take room. */
function isLocal({ type, url, properties }: ResourceJson): boolean {
  return url === undefined && (properties?.resource_local_to_scene ?? type === 'ViewportTexture') === true;
}

class LocalCopies {
  readonly #context: Context;
  /** The local resources as their files have them, by key. */
  readonly originals: Map<string, ResourceJson>;
  /** For each of them, the key of its copy in each scene. */
  readonly #copies = new Map<string, Map<string, string>>();
  readonly #viewports: Map<string, NodeJson>;

  constructor(nodes: NodeJson[], context: Context) {
    this.#viewports = new Map(nodes.filter(({ type }) => type === 'SubViewport').map((node) => [node.path, node]));
    this.#context = context;
    this.originals = new Map([...context.resources].filter(([, resource]) => isLocal(resource)));
  }

  /** `scene` is the path of the root of the instance that the properties belong to. */
  properties(properties: ValueTable, scene: string, depth = 0): ValueTable {
    return Object.fromEntries(
      Object.entries(properties).map(([name, value]) => [name, this.#value(value, scene, depth)]),
    );
  }

  #value(value: ValueJson, scene: string, depth: number): ValueJson {
    if (Array.isArray(value)) return value.map((item) => this.#value(item, scene, depth));
    if (typeof value !== 'object' || !value || !('resource' in value) || depth > LIMITS.nesting) return value;
    return { resource: this.#copy(value.resource, scene, depth) };
  }

  /** The first scene to use a resource keeps its key. */
  #copy(key: string, scene: string, depth: number): string {
    const original = this.originals.get(key);
    if (!original) return key;
    const copies = this.#copies.get(key) ?? new Map<string, string>();
    const known = copies.get(scene);
    if (known !== undefined) return known;
    const own = copies.size === 0 ? key : `${key}@${scene}`;
    this.#copies.set(key, copies.set(scene, own));
    if (own !== key) this.#context.spend(weigh(own) + weigh(JSON.stringify(original)));
    const properties = this.properties(original.properties ?? {}, scene, depth + 1);
    if (original.type === 'ViewportTexture') Object.assign(properties, this.#viewportOf(key, properties, scene));
    this.#context.resources.set(own, { ...original, properties });
    return own;
  }

  #viewportOf(key: string, { viewport_path: path }: ValueTable, scene: string): ValueTable | undefined {
    const found = locateViewport(String(path), scene, this.#viewports);
    const { place } = this.#context.referenced.get(key) as ReferenceTarget;
    if (path && !found)
      this.#context.warn(place, `this ViewportTexture shows nothing: "${path}" is not a SubViewport.`);
    return found;
  }
}

/** `sceneRoots` are the paths of the nodes that are the root of a scene or of an instance. */
export function copyLocalResources(nodes: NodeJson[], sceneRoots: ReadonlySet<string>, context: Context): void {
  const copies = new LocalCopies(nodes, context);
  if (copies.originals.size === 0) return;
  for (const node of nodes) {
    const scene = sceneRoots.has(node.path) ? node.path : (node.owner ?? '.');
    node.properties &&= copies.properties(node.properties, scene);
  }
}
