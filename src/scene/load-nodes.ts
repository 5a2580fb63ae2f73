import type { NodeJson } from '../format/schema.ts';
import { NodeData } from '../nodes/node-data.ts';
import { type JsonPlace, lookUp, reject, type ValueLoader } from './loader.ts';

function loadBones(node: NodeData, bones: NonNullable<NodeJson['bones']>, place: JsonPlace): void {
  node.bones = bones.map(({ name, parent, rest, pose }, i) => {
    if (parent !== -1 && !(parent in bones)) reject([...place, 'bones', i, 'parent'], 'is not a bone.');
    for (const [part, value] of Object.entries(pose)) node.properties.set(`bones/${i}/${part}`, value);
    return { name, parent, rest };
  });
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
    node.blendShapes = json.blendShapes ?? [];
    for (const name of node.blendShapes) node.properties.set(`blend_shapes/${name}`, 0);
    loader.assign(node, json.properties, [...place, 'properties']);
    loadBones(node, json.bones ?? [], place);
    return node;
  });
}
