import type { Object3D } from 'three';
import { fail } from '../base/errors.ts';
import { node3d } from '../behaviours/node-3d.ts';
import { POSITION_3D } from '../clip/track-data.ts';
import type { Extra } from '../nodes/node-class.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { Scene } from '../scene/scene.ts';
import { PoseLink } from './fast/pose-link.ts';
import { type Link, linkBone, linkMorph, NodeLink, type Source, type TransformLink } from './links.ts';
import { isSpatial, Matcher } from './matcher.ts';
import { CONVERTED_MODEL, isBone } from './objects.ts';

export interface ModelBindingOptions {
  /** The node that the model stands for, where a scene has several models. By default, the scene's root. */
  readonly root?: string;
  /** The model's name for each node or bone that the scene names differently. */
  readonly names?: Readonly<Record<string, string>>;
  /** The Root Scale of Godot's import, if it was applied to the meshes. Scale the model by as much. */
  readonly rootScale?: number;
  /** Makes the bones' world matrices and the skins' without three.js. The bones' `position`, `quaternion` and `scale` then mean nothing. */
  readonly fast?: boolean;
}

/** With Node3D's setters, whichever form of a rotation is written last wins, as in Godot. */
const SETTERS: Extra = { name: 'node3d', classes: [node3d] };

function subtree(node: NodeData): NodeData[] {
  return [node, ...[...node.children.values()].flatMap(subtree)];
}

/** The nodes that the scene's clips move as a whole. */
function movedNodes({ mixers }: Scene): Set<NodeData> {
  const targets = mixers.flatMap(({ program }) => program.targets.all);
  const isMove = ({ kind, path }: (typeof targets)[number]): boolean =>
    kind === POSITION_3D
      ? !path.includes(':')
      : /^[^:]*:(position|rotation(_degrees)?|quaternion|scale|basis|transform)(:|$)/.test(path);
  return new Set(targets.filter(isMove).map(({ node }) => node));
}

/**
 * Makes a model that three.js has loaded follow a scene: its bones, its other objects and its morph targets.
 *
 *     const hero = new ModelBinding(asset.instantiate(), gltf.scene);
 *     hero.update(dt);
 */
export class ModelBinding {
  readonly scene: Scene;
  readonly model: Object3D;
  /** The bones, blend shapes and animated nodes for which the model has nothing. */
  readonly unbound: readonly string[];
  readonly #matcher: Matcher;
  readonly #source: Source;
  #links: Link[] = [];
  /** The links of the bones on the fast path, which are needed only to hand those back in their last pose. */
  readonly #resting: TransformLink[] = [];

  constructor(scene: Scene, model: Object3D, options: ModelBindingOptions = {}) {
    const { root = '.', names = {}, rootScale = 1, fast = false } = options;
    if (!(rootScale > 0 && rootScale < Infinity)) fail(`rootScale must be above 0, not ${rootScale}.`);
    const top = scene.node(root).data;
    const moved = movedNodes(scene);
    scene.use(SETTERS);
    this.scene = scene;
    this.model = model;
    this.#source = { store: scene.instance.store, rootScale };
    this.#matcher = new Matcher(top, model, { names, rootScale, isImported: scene.asset.source !== CONVERTED_MODEL });
    this.unbound = subtree(top).flatMap((node) => [...this.#linkNode(node, moved), ...this.#linkBones(node, fast)]);
    if (this.unbound.length > 0) this.#complain();
    this.apply();
  }

  /** Advances the scene by so many seconds, and shows it. */
  update(delta: number): void {
    this.scene.advance(delta);
    this.apply();
  }

  /** Shows the scene as it is. Call it where the game advances the mixers itself. */
  apply(): void {
    const { store } = this.scene.instance;
    const links = this.#links;
    for (let i = 0; i < links.length; i++) links[i].apply(store);
  }

  /** The object of a node, or of a bone such as `Skeleton3D:hand`: the thing to attach a sword to. */
  object(path: string): Object3D {
    const [nodePath, bone] = path.split(':');
    const { data } = this.scene.node(nodePath);
    const { nodes, bones } = this.#matcher;
    const object = bone === undefined ? nodes.get(data) : bones.get(data)?.[data.findBone(bone)];
    return object ?? fail(`The model has no object for "${path}".`);
  }

  /** Hands the model back to three.js, in its last pose. The scene lives on. */
  dispose(): void {
    for (const link of this.#links) link.dispose?.();
    for (const link of this.#resting.splice(0)) link.apply(this.scene.instance.store, true);
    this.#links = [];
  }

  /** Returns what it could not link, as does the next. */
  #linkNode(node: NodeData, moved: ReadonlySet<NodeData>): string[] {
    const { store } = this.scene.instance;
    const object = this.#matcher.nodes.get(node);
    if (object && isSpatial(node)) this.#links.push(new NodeLink(this.#source, node, object));
    const lost = node.blendShapes.filter((shape) => {
      const links = linkMorph(store, node, shape, this.#matcher.morphMeshes(node));
      this.#links.push(...links);
      return links.length === 0;
    });
    const isLost = !object && isSpatial(node) && moved.has(node);
    return [...(isLost ? [node.path] : []), ...lost.map((shape) => `${node.path}:${shape}`)];
  }

  #linkBones(skeleton: NodeData, fast: boolean): string[] {
    const { instance } = this.scene;
    const objects = this.#matcher.bones.get(skeleton) ?? [];
    const isFast = fast && objects.some((object) => object && isBone(object));
    for (const [index, object] of objects.entries()) {
      if (!object) continue;
      const link = linkBone(this.#source, skeleton, index, object);
      link.apply(instance.store, true);
      (isFast && isBone(object) ? this.#resting : this.#links).push(link);
    }
    if (isFast) this.#links.push(new PoseLink(instance.node(skeleton), objects, this.model, this.#source.rootScale));
    return skeleton.bones.filter((_, index) => !objects[index]).map(({ name }) => `${skeleton.path}:${name}`);
  }

  #complain(): void {
    const { unbound } = this;
    const more = unbound.length > 3 ? ` and ${unbound.length - 3} more` : '';
    const message = `The model has nothing for "${unbound.slice(0, 3).join('", "')}"${more}. See the options root and names.`;
    const { nodes, bones } = this.#matcher;
    if (nodes.size === 1 && ![...bones.values()].flat().some(Boolean)) fail(message);
    this.scene.instance.template.warn(message);
  }
}
