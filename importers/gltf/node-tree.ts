import { multiplyTransforms } from '../../src/values/transform.ts';
import {
  bonePoseProperties,
  compose,
  decompose,
  IDENTITY,
  type Matrix,
  type Placement3D,
  toTransform,
} from '../pose.ts';
import { int, type StoredResource } from '../resource.ts';
import type { Gltf, GltfNode } from './document.ts';
import { ModelNode } from './model-node.ts';
import { boneName, nodeName, UniqueNames } from './names.ts';
import type { ImportSettings } from './settings.ts';
import { findSkeletons } from './skeletons.ts';

/** What a glTF node's translation, rotation and scale move in the scene. */
export interface GltfTarget {
  node: ModelNode;
  bone?: { name: string; index: number };
  rest: Placement3D;
}

/** Makes the node that a glTF node's children go under, when one of them first needs it. */
type ParentMaker = () => ModelNode;

const LIGHT_TYPES = new Map([
  ['directional', 'DirectionalLight3D'],
  ['point', 'OmniLight3D'],
  ['spot', 'SpotLight3D'],
]);

/** The nodes that Godot's importer makes of a glTF scene, under the names that it gives them. */
export class NodeTree {
  readonly root: ModelNode;
  readonly targets = new Map<GltfNode, GltfTarget>();
  readonly meshes = new Map<GltfNode, { node: ModelNode; blendShapes: string[] }>();
  readonly resources = new Map<string, StoredResource>();
  /** What the import scales every position by. */
  readonly unit: number;
  readonly #settings: ImportSettings;
  readonly #names = new Map<GltfNode, string>();
  /** Each bone's transform within its skeleton. */
  readonly #bonePlaces = new Map<GltfNode | undefined, Matrix>();

  constructor(gltf: Gltf, fileName: string, settings: ImportSettings) {
    this.#settings = settings;
    const { nodes, skins, scene } = gltf;
    const scale = settings.number('nodes/root_scale', 1);
    this.unit = settings.flag('nodes/apply_root_scale', !settings.isGodot3) ? scale : 1;

    const sceneName = this.#validName(!scene || /^Scene|^$/.test(scene.name) ? fileName : scene.name);
    const tops = (settings.namingVersion >= 2 && scene?.tops) || nodes.filter((node) => !node.parent);
    const isOneSkeleton = settings.flag('nodes/import_as_skeleton_bones', false);
    const takesDescendants = isOneSkeleton || settings.namingVersion < 2;
    const rootName = this.#nameNodes(
      nodes,
      findSkeletons(nodes, isOneSkeleton ? [...skins, tops] : skins, takesDescendants),
      sceneName,
    );

    let root = new ModelNode('Node3D', rootName);
    if (gltf.extensionsUsed.includes('GODOT_single_root') && nodes.length > 0) {
      this.#place(nodes[0], () => root);
      root = [...root.children][0] ?? root;
      root.remove();
    } else {
      for (const top of tops) this.#place(top, () => root);
    }
    for (const node of nodes) this.#placeSkinnedMesh(node);
    if (scale !== this.unit) {
      root.properties.set('transform', toTransform(IDENTITY.map((cell) => cell * scale)));
    }
    this.root = root;
  }

  #validName(name: string): string {
    return nodeName(name, this.#settings.isGodot3);
  }

  /** Nodes are named first, and bones must then differ from them too. Returns the root's name. */
  #nameNodes(nodes: GltfNode[], skeletons: GltfNode[][], sceneName: string): string {
    const { namingVersion } = this.#settings;
    const taken = new UniqueNames(namingVersion === 0 ? ['Skeleton3D', sceneName] : ['Skeleton3D']);
    const bones = new Set(skeletons.flat());
    for (const node of nodes) {
      if (bones.has(node)) continue;
      const camera = namingVersion === 0 ? 'Camera3D' : 'Camera';
      const kind = node.blendShapes ? 'Mesh' : node.isCamera ? camera : 'Node';
      // Version 0 numbers a nameless node twice over.
      const name = this.#validName(node.name) || (namingVersion === 0 ? taken.take(kind) : kind);
      this.#names.set(node, taken.take(name));
    }
    for (const skeleton of skeletons) this.#makeSkeleton(skeleton, namingVersion < 2 ? taken : taken.copy());
    return namingVersion === 0 ? sceneName : taken.take(sceneName);
  }

  #makeSkeleton(bones: GltfNode[], taken: UniqueNames): void {
    const node = new ModelNode('Skeleton3D', this.#settings.isGodot3 ? 'Skeleton' : 'Skeleton3D');
    const indices = new Map<GltfNode | undefined, number>(bones.map((bone, index) => [bone, index]));
    for (const [index, bone] of bones.entries()) {
      const name = taken.take(boneName(bone.name), '_');
      const matrix = this.#matrixOf(bone);
      const rest = decompose(matrix);
      const parent = bone.parent;
      node.properties
        .set(`bones/${index}/name`, name)
        .set(`bones/${index}/parent`, int(indices.get(parent) ?? -1))
        .set(`bones/${index}/rest`, toTransform(matrix));
      for (const [property, value] of bonePoseProperties(index, rest)) node.properties.set(property, value);
      this.#names.set(bone, this.#validName(name));
      this.targets.set(bone, { node, bone: { name, index }, rest });
      this.#bonePlaces.set(bone, multiplyTransforms(this.#bonePlaces.get(parent) ?? IDENTITY, matrix));
    }
  }

  #matrixOf({ rest }: GltfNode): Matrix {
    const position = rest.position.map((component) => component * this.unit);
    return compose({ ...rest, position });
  }

  #place(source: GltfNode, makeParent: ParentMaker): void {
    const target = this.targets.get(source);
    const makeOwn = target ? this.#placeBone(source, target, makeParent) : this.#placeNode(source, makeParent);
    for (const child of source.children) this.#place(child, makeOwn);
  }

  #placeNode(source: GltfNode, makeParent: ParentMaker): ParentMaker {
    // A skinned mesh goes under its skeleton. A plain node stays in its place if there are children to hold.
    if (source.joints && source.children.length === 0) return makeParent;
    const node = makeParent().add(this.#contentOf(source) ?? new ModelNode('Node3D', this.#names.get(source)));
    const matrix = this.#matrixOf(source);
    if (matrix.some((cell, index) => cell !== IDENTITY[index])) node.properties.set('transform', toTransform(matrix));
    if (!source.isVisible) node.properties.set('visible', false);
    if (!source.joints) this.targets.set(source, { node, rest: decompose(matrix) });
    return () => node;
  }

  #placeBone(source: GltfNode, { node: skeleton, bone }: GltfTarget, makeParent: ParentMaker): ParentMaker {
    if (!skeleton.parent) makeParent().add(skeleton);
    let holder: ModelNode | undefined;
    const attach = (): ModelNode => {
      const attachment = skeleton.add(new ModelNode('BoneAttachment3D', this.#names.get(source)));
      attachment.properties.set('transform', toTransform(this.#bonePlaces.get(source) ?? IDENTITY));
      attachment.properties.set('bone_name', bone?.name ?? '');
      return attachment;
    };
    const content = this.#contentOf(source);
    if (content) holder = attach().add(content);
    return () => {
      holder ??= attach();
      return holder;
    };
  }

  #placeSkinnedMesh(source: GltfNode): void {
    const [joint] = source.joints ?? [];
    if (!joint) return;
    const node = this.targets.get(joint)?.node.add(this.#makeMeshInstance(source));
    node?.properties.set('skeleton', { type: 'NodePath', text: '..' });
  }

  /** The mesh, camera or light that stays with a node. */
  #contentOf(source: GltfNode): ModelNode | undefined {
    if (source.blendShapes) return source.joints ? undefined : this.#makeMeshInstance(source);
    const type = source.isCamera ? 'Camera3D' : LIGHT_TYPES.get(source.lightType ?? '');
    return type === undefined ? undefined : new ModelNode(type, this.#names.get(source));
  }

  #makeMeshInstance(source: GltfNode): ModelNode {
    const node = new ModelNode('MeshInstance3D', this.#names.get(source));
    const blendShapes = (source.blendShapes ?? []).map((name) => name.replaceAll(':', '_'));
    const id = `ArrayMesh_${this.resources.size}`;
    this.resources.set(id, {
      type: 'ArrayMesh',
      properties: new Map([['_blend_shape_names', { type: 'PackedStringArray', strings: blendShapes }]]),
    });
    node.properties.set('mesh', { type: 'SubResource', id });
    this.meshes.set(source, { node, blendShapes });
    return node;
  }
}
