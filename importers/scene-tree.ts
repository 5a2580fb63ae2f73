import { ImportError, type Place } from './errors.ts';
import { LIMITS } from './limits.ts';
import type { Loader } from './loader.ts';
import { endingOf, MODEL_ENDINGS } from './paths.ts';
import type { ResourceFile, StoredConnection, StoredNode, StoredProperties, StoredScene } from './resource.ts';

/** A node as it stands once its scene is instantiated. */
export class TreeNode {
  name: string;
  /** Left out for a node of a missing scene, of which we see only what others override. */
  type: string | undefined;
  /** The outermost entry for it. */
  place: Place;
  parent: TreeNode | undefined;
  owner: TreeNode | undefined;
  /** The instance of a missing scene that it is, or lies in. Such a node may have children that we cannot see. */
  missingScene: TreeNode | undefined;
  /** For the root of a model's instance, the model's path in the project. */
  model: string | undefined;
  readonly children: TreeNode[] = [];
  /** What each file sets on it, in the order that Godot applies them: the innermost scene first. */
  readonly layers: StoredProperties[] = [];
  readonly groups = new Set<string>();
  /** On the root of a scene, that scene's nodes by their unique ids. */
  owned: Map<number | undefined, TreeNode> | undefined;
  #byName: Map<string, TreeNode> | undefined;

  constructor(name: string, type: string | undefined, place: Place) {
    this.name = name;
    this.type = type;
    this.place = place;
  }

  override({ properties, groups = [] }: StoredNode, place: Place): void {
    for (const group of groups) this.groups.add(group);
    this.layers.push(properties);
    this.place = place;
  }

  /** Its properties, once every file has had its say. */
  merged(): StoredProperties {
    return new Map(this.layers.flatMap((layer) => [...layer]));
  }

  child(name: string): TreeNode | undefined {
    return this.#byName?.get(name);
  }

  add(child: TreeNode, index = -1): void {
    child.parent = this;
    this.#byName ??= new Map();
    this.#byName.set(child.name, child);
    this.children.splice(index < 0 ? this.children.length : index, 0, child);
  }
}

export interface TreeConnection {
  from: TreeNode;
  to: TreeNode;
  stored: StoredConnection;
}

export interface ResolvedScene {
  root: TreeNode;
  connections: TreeConnection[];
}

/** Expands a scene's instances and inherited scenes, and applies their overrides. */
export function resolveScene(file: ResourceFile, loader: Loader): ResolvedScene {
  const resolver = new Resolver(loader);
  return { root: resolver.instantiate(file, { file: file.path }), connections: resolver.connections };
}

class Resolver {
  readonly connections: TreeConnection[] = [];
  readonly #loader: Loader;
  /** The scenes being instantiated, outermost first. */
  readonly #open: string[] = [];
  #count = 0;

  constructor(loader: Loader) {
    this.#loader = loader;
  }

  instantiate(file: ResourceFile, usedAt: Place): TreeNode {
    const { nodes, connections } = this.#enter(file, usedAt);
    const root = this.#createRoot(nodes[0], file);
    root.owned ??= new Map();
    for (const entry of nodes.slice(1)) this.#apply(entry, root, file);
    for (const stored of connections) {
      const [from, to] = [this.#find(root, stored.from), this.#find(root, stored.to)];
      if (from && to) this.connections.push({ from, to, stored });
    }
    this.#open.pop();
    return root;
  }

  #enter({ path, scene, main }: ResourceFile, usedAt: Place): StoredScene {
    if (!scene?.nodes.length) throw new ImportError(usedAt, `${path} should be a scene, but is a ${main.type}.`);
    if (this.#open.includes(path)) {
      const cycle = [...this.#open.slice(this.#open.indexOf(path)), path];
      throw new ImportError(usedAt, `the scene instances itself: ${cycle.join(' > ')}.`);
    }
    if (this.#open.push(path) > LIMITS.nesting) {
      throw new ImportError(usedAt, `scenes are nested more than ${LIMITS.nesting} deep.`);
    }
    this.#countNodes(scene.nodes.length + scene.connections.length);
    return scene;
  }

  #countNodes(count: number): void {
    this.#count += count;
    if (this.#count <= LIMITS.nodes) return;
    throw new ImportError({ file: this.#open[0] }, `with its instances, the scene has over ${LIMITS.nodes} nodes.`);
  }

  #createRoot(entry: StoredNode, file: ResourceFile): TreeNode {
    const place = { file: file.path, line: entry.line };
    if (entry.parent !== undefined) throw new ImportError(place, 'the first node must be the root, with no parent.');
    if (isOverride(entry)) throw new ImportError(place, 'the root has no type, and inherits no scene.');
    return this.#create(entry, file, place);
  }

  #create(entry: StoredNode, file: ResourceFile, place: Place): TreeNode {
    if (!/^(?!\.\.?$)[^/:]+$/.test(entry.name)) throw new ImportError(place, `"${entry.name}" is not a node's name.`);
    const node =
      entry.instance === undefined
        ? new TreeNode(entry.name, entry.type, place)
        : this.#instance(file, entry.instance, place);
    node.name = entry.name;
    node.override(entry, place);
    return node;
  }

  #instance(file: ResourceFile, id: string, place: Place): TreeNode {
    const target = this.#loader.external(file, id);
    const instanced = this.#loader.open(target);
    if (instanced) {
      const root = this.instantiate(instanced, place);
      if (MODEL_ENDINGS.has(endingOf(target.key))) root.model = target.path;
      return root;
    }
    const standIn = new TreeNode('', MODEL_ENDINGS.has(endingOf(target.key)) ? 'Node3D' : undefined, place);
    standIn.missingScene = standIn;
    return standIn;
  }

  #apply(entry: StoredNode, root: TreeNode, file: ResourceFile): void {
    const { warn } = this.#loader;
    const place = { file: file.path, line: entry.line };
    if (entry.parent === undefined) throw new ImportError(place, `"${entry.name}" is a second root: it has no parent.`);
    const parent = this.#find(root, entry.parent) ?? findByIds(root, entry.parentIds);
    if (isOverride(entry)) {
      const node = parent && (this.#find(parent, entry.name) ?? sceneOf(parent)?.owned?.get(entry.uniqueId));
      node?.override(entry, place);
      if (!node) warn(place, `"${entry.parent}/${entry.name}" is overridden, but its scene no longer has that node.`);
      return;
    }
    const node = this.#create(entry, file, place);
    if (!parent) {
      node.name = `${entry.parent.replace(/^\.\//, '').replace(/[/:]/g, '_')}#${entry.name}`;
      warn(place, `the parent "${entry.parent}" is gone. As in Godot, the node moves to the root as "${node.name}".`);
    }
    node.owner = (entry.owner === undefined ? root : this.#find(root, entry.owner)) ?? root;
    if (entry.uniqueId) root.owned?.set(entry.uniqueId, node);
    if ((parent ?? root).child(node.name)) warn(place, `a second node named "${node.name}" is left out.`);
    else (parent ?? root).add(node, entry.index);
  }

  /** Within a missing scene, a node that something mentions is taken to exist. */
  #find(from: TreeNode, path: string): TreeNode | undefined {
    let node: TreeNode | undefined = from;
    for (const name of path.split('/')) {
      if (!node || name === '.' || name === '') continue;
      node = name === '..' ? node.parent : (node.child(name) ?? this.#assume(node, name));
    }
    return node;
  }

  #assume(parent: TreeNode, name: string): TreeNode | undefined {
    if (!parent.missingScene) return undefined;
    this.#countNodes(1);
    const node = new TreeNode(name, undefined, parent.place);
    node.missingScene = parent.missingScene;
    node.owner = parent.missingScene;
    parent.add(node);
    return node;
  }
}

function findByIds(root: TreeNode, ids: number[] = []): TreeNode | undefined {
  return ids.length > 0 ? ids.reduce<TreeNode | undefined>((node, id) => node?.owned?.get(id), root) : undefined;
}

/** The root of the innermost scene that the node belongs to. */
function sceneOf(node: TreeNode): TreeNode | undefined {
  return node.owned ? node : node.owner;
}

function isOverride({ type, instance }: StoredNode): boolean {
  return type === undefined && instance === undefined;
}
