import { LIMITS } from '../limits.ts';
import type { StoredConnection, StoredNode, StoredScene, Variant } from '../resource.ts';
import { asArray, asMap, asNumber, asNumbers, asReference, asText } from '../variant.ts';

const NEWEST_VERSION = 3;
/** Stands for the parent or owner that a node lacks, and the type that an instance or an override lacks. */
const ABSENT = 0x7fffffff;
/** On a node's number: it indexes `node_paths`. On an instance: a placeholder. On a property: it holds a node. */
const FLAG = 1 << 30;
const INDEX_MASK = (1 << 24) - 1;
const NAME_BITS = 18;
/** What every saved connection has, and a text scene leaves out. */
const CONNECT_PERSIST = 2;

type Fail = (cause: string) => never;
type ReadIndex = () => number;

/** Unpacks a PackedScene's `_bundled`, where nodes and connections are runs of indices into tables. */
export function unpackScene(bundled: Variant | undefined, fail: Fail): StoredScene {
  return new Bundle(asMap(bundled) ?? fail('the scene has no nodes.'), fail).scene();
}

class Bundle {
  private readonly fields: Map<string, Variant>;
  private readonly fail: Fail;
  private readonly version: number;
  /** The nodes read so far. */
  private readonly placed: { path: string; depth: number }[] = [];

  constructor(fields: Map<string, Variant>, fail: Fail) {
    this.fields = fields;
    this.fail = fail;
    this.version = asNumber(fields.get('version')) ?? 1;
  }

  scene(): StoredScene {
    if (this.version > NEWEST_VERSION) {
      this.fail(`the scene's format version, ${this.version}, is newer than ${NEWEST_VERSION}, the newest known.`);
    }
    const nodes = this.records('nodes', 'node_count', (next) => this.node(next));
    if (nodes.length === 0) this.fail('the scene has no nodes.');
    const base = asNumber(this.fields.get('base_scene'));
    if (base !== undefined) nodes[0].instance = this.sceneId(base);
    return {
      nodes,
      connections: this.records('conns', 'conn_count', (next) => this.connection(next)),
      editable: (asArray(this.fields.get('editable_instances')) ?? []).map((path) => tidy(asText(path) ?? '')),
    };
  }

  private records<T>(field: string, countField: string, read: (next: ReadIndex) => T): T[] {
    const numbers = asNumbers(this.fields.get(field)) ?? [];
    let cursor = 0;
    const next = (): number => numbers[cursor++] ?? this.fail(`the scene's "${field}" table is cut short.`);
    return repeat(asNumber(this.fields.get(countField)) ?? 0, () => read(next));
  }

  private node(next: ReadIndex): StoredNode {
    const [parent, owner, type, nameAndIndex, instance] = repeat(5, next);
    const node: StoredNode = { name: this.name(nameAndIndex & ((1 << NAME_BITS) - 1)), properties: new Map() };
    if (type !== ABSENT) node.type = this.name(type);
    if (nameAndIndex >>> NAME_BITS) node.index = (nameAndIndex >>> NAME_BITS) - 1;
    if (instance >= 0 && instance & FLAG) node.type = 'InstancePlaceholder';
    else if (instance >= 0) node.instance = this.sceneId(instance & INDEX_MASK);
    if (isPresent(owner) && this.path(owner) !== '.') node.owner = this.path(owner);
    const uniqueId = asNumbers(this.fields.get('node_ids'))?.[this.placed.length];
    if (uniqueId) node.uniqueId = uniqueId;
    const parentIds = asNumbers(asArray(this.fields.get('id_paths'))?.[parent & INDEX_MASK]);
    if (isPresent(parent) && parent & FLAG && parentIds?.length) node.parentIds = parentIds;
    this.place(node, parent);
    repeat(next(), () => node.properties.set(this.name(next() & ~FLAG), this.item('variants', next())));
    const groups = repeat(next(), () => this.name(next()));
    if (groups.length > 0) node.groups = groups;
    return node;
  }

  private place(node: StoredNode, parent: number): void {
    const { placed } = this;
    if (isPresent(parent) !== placed.length > 0) this.fail(`node "${node.name}" must be the root or have a parent.`);
    if (placed.length >= LIMITS.nodes) this.fail(`the scene has more than ${LIMITS.nodes} nodes.`);
    if (placed.length === 0) {
      placed.push({ path: '.', depth: 0 });
      return;
    }
    node.parent = this.path(parent);
    const depth = parent & FLAG ? 1 : placed[parent & INDEX_MASK].depth + 1;
    if (depth > LIMITS.nesting) this.fail(`nodes are nested more than ${LIMITS.nesting} deep.`);
    placed.push({ path: node.parent === '.' ? node.name : `${node.parent}/${node.name}`, depth });
  }

  private connection(next: ReadIndex): StoredConnection {
    const connection: StoredConnection = {
      from: this.path(next()),
      to: this.path(next()),
      signal: this.name(next()),
      method: this.name(next()),
    };
    const flags = next();
    const binds = repeat(next(), () => this.item('variants', next()));
    const unbinds = this.version >= 3 ? next() : 0;
    if (flags !== CONNECT_PERSIST) connection.flags = flags;
    if (binds.length > 0) connection.binds = binds;
    if (unbinds > 0) connection.unbinds = unbinds;
    return connection;
  }

  private item(table: string, index: number): Variant {
    const item = asArray(this.fields.get(table))?.[index];
    return item === undefined ? this.fail(`the scene's "${table}" table has no entry ${index}.`) : item;
  }

  private name(index: number): string {
    return asText(this.item('names', index)) ?? '';
  }

  private path(node: number): string {
    const index = node & INDEX_MASK;
    if (node & FLAG) return tidy(asText(this.item('node_paths', index)) ?? '');
    return this.placed[index]?.path ?? this.fail(`the scene has no node ${index}.`);
  }

  private sceneId(index: number): string {
    const reference = asReference(this.item('variants', index));
    return reference?.type === 'ExtResource' ? reference.id : this.fail('an instanced scene is not a file.');
  }
}

function isPresent(node: number): boolean {
  return node >= 0 && node !== ABSENT;
}

/** A scene saved from text keeps its parents' paths as `./Body`. */
function tidy(path: string): string {
  return path.replace(/^\.\//, '') || '.';
}

/** Grows as it goes, since `count` is not trusted: `read` fails at the end of its table. */
function repeat<T>(count: number, read: () => T): T[] {
  const items: T[] = [];
  while (items.length < count) items.push(read());
  return items;
}
