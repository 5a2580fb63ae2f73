import type { NodeJson } from '../format/schema.ts';
import { NodeData } from '../nodes/node-data.ts';
import { mixerTypeOf } from './loaders/loader.ts';
import { type JsonPlace, lookUp, reject, type ValueLoader } from './value-loader.ts';

function loadBones(node: NodeData, bones: NonNullable<NodeJson['bones']>, place: JsonPlace): void {
  node.bones = bones.map(({ name, parent, rest, pose }, i) => {
    if (parent !== -1 && !(parent in bones)) reject([...place, 'bones', i, 'parent'], 'is not a bone.');
    for (const [part, value] of Object.entries(pose)) node.properties.set(`bones/${i}/${part}`, value);
    return { name, parent, rest };
  });
}

/** Nodes that are made in code have no class table to say what they inherit from, so their type has to. */
function lineageOf(json: NodeJson, { type, engineClass }: NodeData): readonly string[] {
  const mixer = mixerTypeOf(json);
  if (mixer) return [...new Set([type, mixer, 'AnimationMixer', 'Node'])];
  return engineClass?.lineage ?? [...new Set([type, ...(type.endsWith('2D') ? ['Node2D', 'CanvasItem'] : []), 'Node'])];
}

/** Builds the node tree. A parent must come before its children. */
export function loadNodes(nodes: readonly NodeJson[], loader: ValueLoader): NodeData[] {
  const byPath = new Map<string, NodeData>();
  return nodes.map((json, index) => {
    const { path, type } = json;
    const place = ['nodes', index];
    const node = new NodeData(path, type, loader.classes.get(type));
    const slash = path.lastIndexOf('/');
    node.index = index;
    node.name = path.slice(slash + 1);
    if (index === 0 ? path !== '.' : byPath.has(path) || /^\.{0,2}$|:/.test(node.name)) {
      reject([...place, 'path'], 'the root "." comes first, and every other node has a name of its own.');
    }
    if (index > 0) {
      node.parent = lookUp(byPath, slash < 0 ? '.' : path.slice(0, slash), [...place, 'path']);
      node.owner = lookUp(byPath, json.owner ?? '.', [...place, 'owner']);
      node.parent.children.set(node.name, node);
      if (json.unique) node.owner.uniqueNodes.set(node.name, node);
    }
    byPath.set(path, node);
    for (let above: NodeData | undefined = node; above; above = above.parent) above.lastDescendant = index;
    node.lineage = lineageOf(json, node);
    node.groups = json.groups ?? node.groups;
    node.blendShapes = json.blendShapes ?? [];
    for (const name of node.blendShapes) node.properties.set(`blend_shapes/${name}`, 0);
    loader.assign(node, json.properties, [...place, 'properties']);
    loadBones(node, json.bones ?? [], place);
    return node;
  });
}
