import type { Mesh, Node } from '@gltf-transform/core';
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
import type { Gltf } from './document.ts';
import { ModelNode } from './model-node.ts';
import { boneName, nodeName, UniqueNames } from './names.ts';
import type { ImportSettings } from './settings.ts';
import { findSkeletons, skinOf } from './skeletons.ts';

/** What a glTF node's translation, rotation and scale move in the scene. */
export interface GltfTarget {
  node: ModelNode;
  bone?: { name: string; index: number };
  rest: Placement3D;
}

/** Makes the node that a glTF node's children go under, when one of them first needs it. */
type Host = () => ModelNode;

const LIGHT_TYPES = new Map([
  ['directional', 'DirectionalLight3D'],
  ['point', 'OmniLight3D'],
  ['spot', 'SpotLight3D'],
]);

/** The nodes that Godot's importer makes of a glTF scene, under the names that it gives them. */
export class NodeTree {
  readonly root: ModelNode;
  readonly targets = new Map<Node, GltfTarget>();
  readonly meshes = new Map<Node, { node: ModelNode; blendShapes: string[] }>();
  readonly resources = new Map<string, StoredResource>();
  /** What the import scales every position by. */
  readonly unit: number;
  readonly #gltf: Gltf;
  readonly #settings: ImportSettings;
  readonly #indices: Map<Node, number>;
  readonly #names = new Map<Node, string>();
  /** Each bone's transform within its skeleton. */
  readonly #bonePlaces = new Map<Node | null, Matrix>();

  constructor(gltf: Gltf, fileName: string, settings: ImportSettings) {
    this.#gltf = gltf;
    this.#settings = settings;
    const file = gltf.document.getRoot();
    const nodes = file.listNodes();
    this.#indices = new Map(nodes.map((node, index) => [node, index]));
    const scale = settings.number('nodes/root_scale', 1);
    this.unit = settings.flag('nodes/apply_root_scale', !settings.isGodot3) ? scale : 1;

    const scene = file.getDefaultScene() ?? file.listScenes()[0];
    const sceneName = this.#validName(/^Scene|^$/.test(scene?.getName() ?? '') ? fileName : scene.getName());
    const tops =
      (settings.namingVersion >= 2 && scene?.listChildren()) || nodes.filter((node) => !node.getParentNode());
    const skins = file.listSkins().map((skin) => skin.listJoints());
    const isOneSkeleton = settings.flag('nodes/import_as_skeleton_bones', false);
    const takesDescendants = isOneSkeleton || settings.namingVersion < 2;
    const rootName = this.#nameNodes(
      findSkeletons(nodes, isOneSkeleton ? [...skins, tops] : skins, takesDescendants),
      sceneName,
    );

    let root = new ModelNode('Node3D', rootName);
    if (gltf.json.extensionsUsed?.includes('GODOT_single_root') && nodes.length > 0) {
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
  #nameNodes(skeletons: Node[][], sceneName: string): string {
    const { namingVersion } = this.#settings;
    const taken = new UniqueNames(namingVersion === 0 ? ['Skeleton3D', sceneName] : ['Skeleton3D']);
    const bones = new Set(skeletons.flat());
    for (const node of this.#indices.keys()) {
      if (bones.has(node)) continue;
      const camera = namingVersion === 0 ? 'Camera3D' : 'Camera';
      const kind = node.getMesh() ? 'Mesh' : node.getCamera() ? camera : 'Node';
      // Version 0 numbers a nameless node twice over.
      const name = this.#validName(node.getName()) || (namingVersion === 0 ? taken.take(kind) : kind);
      this.#names.set(node, taken.take(name));
    }
    for (const skeleton of skeletons) this.#makeSkeleton(skeleton, namingVersion < 2 ? taken : taken.copy());
    return namingVersion === 0 ? sceneName : taken.take(sceneName);
  }

  #makeSkeleton(bones: Node[], taken: UniqueNames): void {
    const node = new ModelNode('Skeleton3D', this.#settings.isGodot3 ? 'Skeleton' : 'Skeleton3D');
    const indices = new Map<Node | null, number>(bones.map((bone, index) => [bone, index]));
    for (const [index, bone] of bones.entries()) {
      const name = taken.take(boneName(bone.getName()), '_');
      const matrix = this.#matrixOf(bone);
      const rest = decompose(matrix);
      const parent = bone.getParentNode();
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

  #matrixOf(node: Node): Matrix {
    const position = node.getTranslation().map((component) => component * this.unit);
    return compose({ position, rotation: node.getRotation(), scale: node.getScale() });
  }

  #place(source: Node, host: Host): void {
    const target = this.targets.get(source);
    const childHost = target ? this.#placeBone(source, target, host) : this.#placeNode(source, host);
    for (const child of source.listChildren()) this.#place(child, childHost);
  }

  #placeNode(source: Node, host: Host): Host {
    // A skinned mesh goes under its skeleton. A plain node stays in its place if there are children to hold.
    if (skinOf(source) && source.listChildren().length === 0) return host;
    const node = host().add(this.#contentOf(source) ?? new ModelNode('Node3D', this.#names.get(source)));
    const matrix = this.#matrixOf(source);
    if (matrix.some((cell, index) => cell !== IDENTITY[index])) node.properties.set('transform', toTransform(matrix));
    if (this.#extension(source, 'KHR_node_visibility', 'visible') === false) node.properties.set('visible', false);
    if (!skinOf(source)) this.targets.set(source, { node, rest: decompose(matrix) });
    return () => node;
  }

  #placeBone(source: Node, { node: skeleton, bone }: GltfTarget, host: Host): Host {
    if (!skeleton.parent) host().add(skeleton);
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

  #placeSkinnedMesh(source: Node): void {
    const [joint] = skinOf(source)?.listJoints() ?? [];
    const mesh = source.getMesh();
    if (!mesh || !joint) return;
    const node = this.targets.get(joint)?.node.add(this.#makeMeshInstance(source, mesh));
    node?.properties.set('skeleton', { type: 'NodePath', text: '..' });
  }

  /** The mesh, camera or light that stays with a node. */
  #contentOf(source: Node): ModelNode | undefined {
    const mesh = source.getMesh();
    if (mesh) return skinOf(source) ? undefined : this.#makeMeshInstance(source, mesh);
    const lights = this.#gltf.json.extensions?.KHR_lights_punctual as { lights?: { type: string }[] } | undefined;
    const light = lights?.lights?.[Number(this.#extension(source, 'KHR_lights_punctual', 'light'))];
    const type = source.getCamera() ? 'Camera3D' : LIGHT_TYPES.get(light?.type ?? '');
    return type === undefined ? undefined : new ModelNode(type, this.#names.get(source));
  }

  #makeMeshInstance(source: Node, mesh: Mesh): ModelNode {
    const node = new ModelNode('MeshInstance3D', this.#names.get(source));
    const { targetNames } = mesh.getExtras() as { targetNames?: unknown[] };
    const blendShapes = mesh
      .listPrimitives()[0]
      .listTargets()
      .map((_, index) => String(targetNames?.[index] || `morph_${index}`).replaceAll(':', '_'));
    const id = `ArrayMesh_${this.resources.size}`;
    this.resources.set(id, {
      type: 'ArrayMesh',
      properties: new Map([['_blend_shape_names', { type: 'PackedStringArray', strings: blendShapes }]]),
    });
    node.properties.set('mesh', { type: 'SubResource', id });
    this.meshes.set(source, { node, blendShapes });
    return node;
  }

  #extension(source: Node, name: string, field: string): unknown {
    const extensions = this.#gltf.json.nodes?.[this.#indices.get(source) ?? -1]?.extensions;
    return (extensions?.[name] as Record<string, unknown> | undefined)?.[field];
  }
}
