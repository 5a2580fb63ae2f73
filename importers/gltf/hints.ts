/** Endings such as `-noimp` and `-col`, with which a model's author tells Godot's importer what a node is for. */
import { ModelNode } from './model-node.ts';
import { withoutHint } from './names.ts';
import type { ImportSettings } from './settings.ts';

type HintAction = (node: ModelNode, plainName: string) => void;

/** The first that matches applies. Only the nodes are made: shapes and navigation meshes do not move. */
const MESH_HINTS: [string[], HintAction][] = [
  [['colonly', 'convcolonly'], (node, name) => withShape(become(node, 'StaticBody3D', name))],
  [['rigid'], (node) => withShape(wrap(node, 'RigidBody3D'))],
  [['col', 'convcol'], (node, name) => withShape(renamed(node, name).add(new ModelNode('StaticBody3D')))],
  [['navmesh'], (node, name) => become(node, 'NavigationRegion3D', name)],
  [['occ'], renamed],
  [['occonly'], (node) => node.remove()],
];

const NODE_HINTS: [string[], HintAction][] = [
  [['vehicle'], (node, name) => wrap(renamed(node, name), 'VehicleBody3D')],
  [['wheel'], (node, name) => wrap(renamed(node, name), 'VehicleWheel3D')],
];

export function applyHints(root: ModelNode, settings: ImportSettings): void {
  const usesNames = settings.flag('nodes/use_name_suffixes', true);
  const usesTypes = usesNames && settings.flag('nodes/use_node_type_suffixes', true);
  for (const node of root.flatten().slice(1)) {
    if (usesNames && withoutHint(node.name, 'noimp') !== undefined) node.remove();
    else if (usesTypes) applyTypeHint(node);
  }
}

function applyTypeHint(node: ModelNode): void {
  for (const [hints, effect] of node.type === 'MeshInstance3D' ? [...MESH_HINTS, ...NODE_HINTS] : NODE_HINTS) {
    const name = hints.map((hint) => withoutHint(node.name, hint)).find((plain) => plain !== undefined);
    if (name === undefined) continue;
    effect(node, name);
    return;
  }
}

function renamed(node: ModelNode, name: string): ModelNode {
  node.rename(name);
  return node;
}

/** Changes a node's class, keeping its place. */
function become(node: ModelNode, type: string, name: string): ModelNode {
  node.type = type;
  node.properties = new Map([...node.properties].filter(([property]) => property === 'transform'));
  return renamed(node, name);
}

/** Puts a body in the node's place, with what the node was as its last child. */
function wrap(node: ModelNode, type: string): ModelNode {
  const content = node.add(new ModelNode(node.type, node.name));
  content.properties = new Map([...node.properties].filter(([property]) => property !== 'transform'));
  return become(node, type, node.name);
}

function withShape(body: ModelNode): void {
  body.add(new ModelNode('CollisionShape3D'));
}
