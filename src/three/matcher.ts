/**
 * Finds the objects that a scene's nodes and bones stand for. Godot and three.js each clean and number a file's names in
 * their own way: `hand.L` is `hand_L` to one and `handL` to the other, and a second `Arm` is `Arm2` or `Arm_1`. So
 * the search goes from exact names to loose ones, and from the parent's own children outwards.
 */
import type { Object3D } from 'three';
import type { NodeData } from '../nodes/node-data.ts';
import { matchNamelessBones, matchNamelessNodes } from './nameless.ts';
import { descendants, hasMorphs, isBone, type MorphMesh, uniqueNames } from './objects.ts';

type Spelling = (name: string) => string;

const exact: Spelling = (name) => name;
const plain: Spelling = (name) => name.replace(/[^\p{L}\p{N}]/gu, '');
const unnumbered: Spelling = (name) => plain(name).replace(/(?<!\d)\d+$/, '');

/** A scene that was made in code knows its nodes' types, but not their ancestry. */
export function isSpatial(node: NodeData): boolean {
  return node.isClass('Node3D') || node.type.endsWith('3D');
}

/** The objects that may be a skeleton's roots: the highest Bones, and their siblings that have Bones below them. */
function topsOfBones(objects: readonly Object3D[]): Object3D[] {
  const siblings = objects.find(isBone)?.parent?.children ?? [];
  return siblings.filter((object) => isBone(object) || descendants(object).some(isBone));
}

interface MatcherOptions {
  /** The model's name for each node or bone that the scene names differently. */
  readonly names: Readonly<Record<string, string>>;
  readonly rootScale: number;
  /** Whether Godot has made the scene, and so has made up names for what the file left without. */
  readonly isImported: boolean;
}

export class Matcher {
  readonly nodes: Map<NodeData, Object3D> = new Map();
  /** For each skeleton, by its bones' indices. */
  readonly bones: Map<NodeData, (Object3D | undefined)[]> = new Map();
  readonly #model: Object3D;
  readonly #options: MatcherOptions;
  readonly #names: ReadonlyMap<Object3D, string>;
  readonly #renames: ReadonlyMap<string, string>;
  readonly #takenByNodes = new Set<Object3D>();
  readonly #takenByBones = new Set<Object3D>();

  constructor(root: NodeData, model: Object3D, options: MatcherOptions) {
    this.#model = model;
    this.#options = options;
    this.#names = uniqueNames(model);
    this.#renames = new Map(Object.entries(options.names));
    this.nodes.set(root, model);
    this.#matchBelow(root, model);
  }

  /** A node's mesh, or its parts: GLTFLoader makes a group of a mesh with several materials. */
  morphMeshes(node: NodeData): MorphMesh[] {
    const object = this.nodes.get(node);
    if (!object) return [];
    return hasMorphs(object)
      ? [object]
      : object.children.filter((child) => !this.#takenByNodes.has(child)).filter(hasMorphs);
  }

  /** `scope` is the object of the node, or of the nearest one above it that has any. */
  #matchBelow(node: NodeData, scope: Object3D): void {
    if (node.bones.length > 0) this.#matchSkeleton(node, scope);
    const children = [...node.children.values()];
    const wanted = children.filter((child) => this.#standsForObject(child));
    // A skinned mesh lies under its skeleton in Godot, wherever the file had it.
    const pools = [scope.children, descendants(scope), [...this.#names.keys()]];
    const others = pools.map((pool) => pool.filter((object) => !isBone(object)));
    const free = others[2].filter((object) => !this.#takenByNodes.has(object));
    const nameless = matchNamelessNodes(this.#mayBeNameless(wanted), { model: this.#model, scope }, free);
    const found = this.#pair(wanted, others, others[0], this.#takenByNodes, nameless);
    for (const child of children) {
      const object = found.get(child);
      if (object) this.nodes.set(child, object);
      this.#matchBelow(child, object ?? this.#boneUnder(child, node) ?? scope);
    }
  }

  /** The object of the bone that a BoneAttachment3D follows. */
  #boneUnder(node: NodeData, parent: NodeData): Object3D | undefined {
    if (!node.isClass('BoneAttachment3D')) return undefined;
    return this.bones.get(parent)?.[parent.findBone(String(node.get('bone_name')))];
  }

  #mayBeNameless<Item extends { readonly name: string }>(items: readonly Item[]): Item[] {
    return this.#options.isImported ? items.filter(({ name }) => !this.#renames.has(name)) : [];
  }

  #standsForObject(node: NodeData): boolean {
    if (!isSpatial(node) || node.isClass('Skeleton3D') || node.isClass('BoneAttachment3D')) return false;
    // An instanced model is often named after the one object at its top.
    return !node.children.has(node.name) || [...this.#names.keys()].filter(({ name }) => name === node.name).length > 1;
  }

  #matchSkeleton(skeleton: NodeData, scope: Object3D): void {
    const objects: (Object3D | undefined)[] = skeleton.bones.map(() => undefined);
    const pending = [{ index: -1, scope }];
    for (const { index, scope: above } of pending) {
      const children = skeleton.bones.filter(({ parent }) => parent === index);
      const [near, far] = [above.children, descendants(above)];
      const pools = [near.filter(isBone), far.filter(isBone), near, far];
      const isFree = (object: Object3D): boolean => !this.#takenByBones.has(object);
      const free = (index < 0 ? topsOfBones(far.filter(isFree)) : near).filter(isFree);
      const nameless = matchNamelessBones(this.#mayBeNameless(children), free, this.#options.rootScale);
      const found = this.#pair(children, pools, index < 0 ? pools[1] : near, this.#takenByBones, nameless);
      for (const bone of children) {
        const child = skeleton.bones.indexOf(bone);
        objects[child] = found.get(bone);
        pending.push({ index: child, scope: objects[child] ?? above });
      }
    }
    this.bones.set(skeleton, objects);
  }

  /** Siblings are paired together, so that a loose match never takes the object that another names exactly. Adds to `found`. */
  #pair<Item extends { readonly name: string }>(
    items: readonly Item[],
    pools: readonly Object3D[][],
    loosePool: Object3D[],
    taken: Set<Object3D>,
    found: Map<Item, Object3D>,
  ): Map<Item, Object3D> {
    for (const object of found.values()) taken.add(object);
    const search = (pool: Object3D[], spell: Spelling, namesOf: (object: Object3D) => unknown[]): void => {
      for (const item of items.filter((one) => !found.has(one))) {
        const wanted = spell(this.#renames.get(item.name) ?? item.name);
        const isNamed = (name: unknown): boolean => typeof name === 'string' && spell(name) === wanted;
        const object = wanted && pool.find((one) => !taken.has(one) && namesOf(one).some(isNamed));
        if (!object) continue;
        found.set(item, object);
        taken.add(object);
      }
    };
    // GLTFLoader keeps the file's own name in `userData`.
    const allNames = (object: Object3D): unknown[] => [object.name, object.userData.name];
    for (const pool of pools) {
      search(pool, exact, (object) => [this.#names.get(object)]);
      search(pool, exact, allNames);
      search(pool, plain, allNames);
    }
    search(loosePool, unnumbered, allNames);
    return found;
  }
}
