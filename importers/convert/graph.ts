import type { GraphJson } from '../../src/format/graph-schema.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource } from '../loader.ts';
import { convertBlendSpace1D, convertBlendSpace2D } from './blend-space.ts';
import { convertBlendTree } from './blend-tree.ts';
import type { Context } from './context.ts';
import { Fields } from './fields.ts';
import type { ConvertChild } from './graph-child.ts';
import { defined } from './json.ts';
import { convertLeaf } from './leaves.ts';
import { convertStateMachine } from './state-machine.ts';

const CONTAINERS = new Map<string, (node: Fields, child: ConvertChild, context: Context) => GraphJson>([
  ['AnimationNodeBlendTree', convertBlendTree],
  ['AnimationNodeStateMachine', convertStateMachine],
  ['AnimationNodeBlendSpace1D', convertBlendSpace1D],
  ['AnimationNodeBlendSpace2D', convertBlendSpace2D],
]);

function convertNode(resource: LoadedResource, context: Context, ancestors: string[]): GraphJson | undefined {
  const { key, type, place, properties } = resource;
  if (ancestors.includes(key)) throw new ImportError(place, `this ${type} contains itself.`);
  if (ancestors.length >= LIMITS.nesting) {
    throw new ImportError(place, `graph nodes are nested more than ${LIMITS.nesting} deep.`);
  }
  context.countGraphNode();
  context.spendOn(properties);
  const child: ConvertChild = (value) => {
    const inner = context.follow(value);
    return inner && convertNode(inner, context, [...ancestors, key]);
  };
  const node = new Fields(resource, context.warn);
  const json = CONTAINERS.get(type)?.(node, child, context) ?? convertLeaf(type, node, context);
  if (!json) node.warn(`${type} is not a graph node that we can play, and is left out.`);
  return json && defined(json);
}

/** Adds a graph to the asset, once, and gives its key. */
export function addGraph(resource: LoadedResource, context: Context): string | undefined {
  const graph = context.graphs.get(resource.key) ?? convertNode(resource, context, []);
  if (graph) context.graphs.set(resource.key, graph);
  return graph && resource.key;
}
