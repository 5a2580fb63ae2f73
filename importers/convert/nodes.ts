import type { ConnectionJson, NodeJson } from '../../src/format/schema.ts';
import { isA } from '../classes.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { StoredProperties } from '../resource.ts';
import type { ResolvedScene, TreeNode } from '../scene-tree.ts';
import { asArray, asFlag, asText } from '../variant.ts';
import { CLASS_CONVERTERS, convertersOf } from './class-converters.ts';
import type { Context } from './context.ts';
import { Fields } from './fields.ts';
import { defined, unlessEmpty } from './json.ts';
import { convertPlayer, convertTree, MIXER_SETTINGS } from './mixer.ts';
import { renameOldProperties } from './old-names.ts';
import { convertBones, splitTransform } from './spatial.ts';
import { typeName, weigh } from './values.ts';

/** What only the editor uses. */
const LEFT_OUT = /^(unique_name_in_owner|metadata\/_.*|__meta__|editor_(?!only$)\w+(\/.*)?|_import_path)$/s;
const PERSIST_FLAG = 2;

const TELLTALES: [type: string, property: RegExp][] = [
  ['AnimationTree', /^(tree_root|anim_player|parameters\/)/],
  ['AnimationPlayer', /^(libraries|anims\/|autoplay|blend_times|playback_)/],
  ['Skeleton3D', /^bones\//],
  ['MeshInstance3D', /^(mesh|surface_material_override\/|blend_shapes\/)/],
];

/** A node of a missing scene has no stored class, so we go by what is set on it, then by its name. */
function guessType(node: TreeNode, properties: StoredProperties): string {
  const names = [...properties.keys()];
  const telling = TELLTALES.find(([type, property]) => type === node.name || names.some((name) => property.test(name)));
  if (telling) return telling[0];
  if (typeName(properties.get('position') ?? null) === 'Vector2') return 'Node2D';
  const isSpatial = typeName(properties.get('transform') ?? null) === 'Transform3D';
  return isSpatial || node.missingScene?.type === 'Node3D' ? 'Node3D' : 'Node';
}

function blendShapeNames(properties: StoredProperties, context: Context): string[] {
  const mesh = context.loader.tolerate(() => context.follow(properties.get('mesh')));
  const listed = asArray(mesh?.properties.get('_blend_shape_names'))?.map((name) => asText(name) ?? '');
  const weighted = [...properties.keys()].flatMap((name) => /^blend_shapes\/(.+)/s.exec(name)?.[1] ?? []);
  context.spend(weigh(listed ?? []));
  return listed ?? weighted;
}

function convertNode(node: TreeNode, paths: Map<TreeNode, string>, context: Context): NodeJson {
  for (const layer of node.layers) context.spend(layer.size);
  const stored = node.merged();
  const type = node.type ?? guessType(node, stored);
  const [isPlayer, isTree, isSkeleton] = ['AnimationPlayer', 'AnimationTree', 'Skeleton3D'].map(
    (base) => base === type,
  );
  const isElsewhere = (name: string): boolean =>
    isSkeleton ? name.startsWith('bones/') : (isPlayer || isTree) && MIXER_SETTINGS.test(name);
  const fields = new Fields({ properties: stored, place: node.place }, context.warn);
  const converters = convertersOf(type);
  const isReplaced = (name: string): boolean => converters.some(({ replaces }) => replaces?.test(name));
  const kept = new Map([...stored].filter(([name]) => !LEFT_OUT.test(name) && !isElsewhere(name) && !isReplaced(name)));
  renameOldProperties(type, kept);
  if (isA(type, 'Node3D')) splitTransform(kept, fields);
  if (isPlayer || isTree || isSkeleton) context.spendOn(stored);
  let properties = context.properties(kept);
  for (const converter of converters) {
    const added = converter.node?.(
      { type, path: paths.get(node) as string, properties: stored, layers: node.layers, place: node.place },
      context,
    );
    if (added) properties = { ...properties, ...added };
  }
  context.spend(weigh([...node.groups]));
  const owner = node.owner && paths.get(node.owner);
  return defined({
    path: paths.get(node) as string,
    type,
    owner: owner === '.' ? undefined : owner,
    groups: unlessEmpty([...node.groups]),
    unique: asFlag(stored.get('unique_name_in_owner')) || undefined,
    properties,
    bones: isSkeleton ? convertBones(fields) : undefined,
    blendShapes: isA(type, 'MeshInstance3D') ? unlessEmpty(blendShapeNames(stored, context)) : undefined,
    player: isPlayer ? convertPlayer(node, context) : undefined,
    tree: isTree ? convertTree(node, context) : undefined,
  });
}

/** Each node's path from the root, in tree order. */
function pathsOf(root: TreeNode, context: Context): Map<TreeNode, string> {
  const paths = new Map<TreeNode, string>();
  const visit = (node: TreeNode, path: string, depth: number): void => {
    if (depth > LIMITS.nesting) throw new ImportError(node.place, `nodes are nested more than ${LIMITS.nesting} deep.`);
    context.spend(weigh(path) + weigh(node.type ?? ''));
    paths.set(node, path);
    for (const child of node.children) visit(child, depth ? `${path}/${child.name}` : child.name, depth + 1);
  };
  visit(root, '.', 0);
  return paths;
}

interface ConvertedScene {
  nodes: NodeJson[];
  connections: ConnectionJson[];
  /** The paths of the root, and of each instance. */
  sceneRoots: Set<string>;
}

export function convertScene(scene: ResolvedScene, context: Context): ConvertedScene {
  const paths = pathsOf(scene.root, context);
  const nodes = new Map([...paths.keys()].map((node) => [node, convertNode(node, paths, context)]));
  const types = [...new Set([...nodes.values()].map(({ type }) => type))];
  for (const converter of CLASS_CONVERTERS) {
    if (types.some((type) => isA(type, ...converter.classes))) converter.scene?.([...nodes.values()], context);
  }
  const connections = new Map<string, ConnectionJson>();
  for (const { from, to, stored } of scene.connections) {
    const [source, receiver] = [nodes.get(from), nodes.get(to)];
    if (!source || !receiver) continue;
    const ends = { signal: stored.signal, from: source.path, to: receiver.path, method: stored.method };
    const id = JSON.stringify(ends);
    context.spend(weigh(id));
    // Godot refuses a second connection of one signal to one method.
    if (connections.has(id)) continue;
    const binds = unlessEmpty((stored.binds ?? []).map((value) => context.value(value)));
    const flags = (stored.flags ?? 0) & ~PERSIST_FLAG;
    connections.set(id, defined({ ...ends, binds, unbinds: stored.unbinds || undefined, flags: flags || undefined }));
  }
  const sceneRoots = new Set([...paths].flatMap(([node, path]) => (node.owned ? path : [])));
  return { nodes: [...nodes.values()], connections: [...connections.values()], sceneRoots };
}
