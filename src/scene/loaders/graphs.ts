/** A loader for each kind of graph node, named after its `type` in the asset. */
import { AnimtreeError, FormatError } from '../../base/errors.ts';
import { definedOf } from '../../base/settings.ts';
import type { BlendSpace1DJson, BlendSpace2DJson, GraphJson } from '../../format/graph-schema.ts';
import { AnimationNodeAnimation } from '../../tree/animation.ts';
import type { AnimationNode } from '../../tree/animation-node.ts';
import {
  type AnimationNodeBlendSpace,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendSpace2D,
} from '../../tree/blend-space.ts';
import { AnimationNodeBlendTree } from '../../tree/blend-tree.ts';
import {
  AnimationNodeAdd2,
  AnimationNodeAdd3,
  AnimationNodeBlend2,
  AnimationNodeBlend3,
  AnimationNodeSub2,
} from '../../tree/blends.ts';
import { AnimationNodeOneShot } from '../../tree/one-shot.ts';
import { AnimationNodeStateMachine } from '../../tree/state-machine/state-machine.ts';
import { AnimationNodeStateMachineTransition } from '../../tree/state-machine/transition.ts';
import { AnimationNodeTimeScale, AnimationNodeTimeSeek } from '../../tree/time.ts';
import { AnimationNodeTransition } from '../../tree/transition.ts';
import { Curve } from '../../values/curve.ts';
import type { Point } from '../../values/triangulation.ts';
import { type JsonPlace, loadTable, reject } from '../value-loader.ts';
import type { GraphLoader, LoadContext } from './loader.ts';

const STRUCTURE = /^(type|inputs|output|nodes|states|transitions|points|triangles|script|properties|from|to|name)$/;

function configure<T extends object>(target: T, json: object): T {
  for (const [key, value] of Object.entries(definedOf(json))) {
    if (!STRUCTURE.test(key)) Reflect.set(target, key, key.endsWith('Curve') ? new Curve(value) : value);
  }
  return target;
}

/** What an editing method refuses is a fault of the asset. */
function at(place: JsonPlace, edit: () => void): void {
  try {
    edit();
  } catch (error) {
    if (error instanceof AnimtreeError && !(error instanceof FormatError)) reject(place, error.message);
    throw error;
  }
}

function loadCustom(json: GraphJson & { type: 'Custom' }, context: LoadContext, place: JsonPlace): AnimationNode {
  const { script } = json;
  if (Object.hasOwn(context.customNodes, script)) {
    const properties = loadTable(json.properties, (value) => context.values.value(value, place));
    return context.customNodes[script](Object.fromEntries(properties));
  }
  context.warn(`The scripted node "${script}" only passes its first input on. Port it, and name it in customNodes.`);
  return new AnimationNodeTimeScale();
}

function addPoints<Space extends AnimationNodeBlendSpace<number | Point>>(
  space: Space,
  json: BlendSpace1DJson | BlendSpace2DJson,
  context: LoadContext,
  place: JsonPlace,
): Space {
  configure(space, json);
  for (const [i, { node, position, name }] of json.points.entries()) {
    const here = [...place, 'points', i];
    const child = context.loadGraph(node, [...here, 'node']);
    at(here, () => space.addBlendPoint(child, position, -1, name));
  }
  return space;
}

export const Animation: GraphLoader<'Animation'> = (json) => configure(new AnimationNodeAnimation(), json);
export const Blend2: GraphLoader<'Blend2'> = (json) => configure(new AnimationNodeBlend2(), json);
export const Blend3: GraphLoader<'Blend3'> = (json) => configure(new AnimationNodeBlend3(), json);
export const Add2: GraphLoader<'Add2'> = (json) => configure(new AnimationNodeAdd2(), json);
export const Add3: GraphLoader<'Add3'> = (json) => configure(new AnimationNodeAdd3(), json);
export const Sub2: GraphLoader<'Sub2'> = (json) => configure(new AnimationNodeSub2(), json);
export const TimeScale: GraphLoader<'TimeScale'> = (json) => configure(new AnimationNodeTimeScale(), json);
export const TimeSeek: GraphLoader<'TimeSeek'> = (json) => configure(new AnimationNodeTimeSeek(), json);
export const OneShot: GraphLoader<'OneShot'> = (json) => configure(new AnimationNodeOneShot(), json);
export const Custom: GraphLoader<'Custom'> = (json, ...rest) => configure(loadCustom(json, ...rest), json);

export const Transition: GraphLoader<'Transition'> = (json) => {
  const transition = configure(new AnimationNodeTransition(), json);
  for (const input of json.inputs) transition.addInput(input.name, configure({}, input));
  return transition;
};

export const BlendTree: GraphLoader<'BlendTree'> = (json, context, place) => {
  const tree = new AnimationNodeBlendTree();
  for (const [i, { name, node, position }] of json.nodes.entries()) {
    const here = [...place, 'nodes', i];
    at(here, () => tree.addNode(name, context.loadGraph(node, [...here, 'node']), position));
  }
  for (const [i, { name, inputs = [], node }] of json.nodes.entries()) {
    // A script decides how many inputs it has, and its stand-in may have fewer.
    const known = node.type === 'Custom' ? inputs.slice(0, tree.getNode(name).getInputCount()) : inputs;
    for (const [input, source] of known.entries()) {
      if (source !== null) at([...place, 'nodes', i, 'inputs', input], () => tree.connectNode(name, input, source));
    }
  }
  const { output } = json;
  if (output !== undefined) at([...place, 'output'], () => tree.connectNode('output', 0, output));
  return tree;
};

export const StateMachine: GraphLoader<'StateMachine'> = (json, context, place) => {
  const machine = configure(new AnimationNodeStateMachine(), json);
  for (const [i, { name, node, position }] of json.states.entries()) {
    const here = [...place, 'states', i];
    at(here, () => {
      if (node) machine.addNode(name, context.loadGraph(node, [...here, 'node']), position);
      else machine.setNodePosition(name, position ?? machine.getNodePosition(name));
    });
  }
  for (const [i, entry] of json.transitions.entries()) {
    const transition = configure(new AnimationNodeStateMachineTransition(), entry);
    at([...place, 'transitions', i], () => machine.addTransition(entry.from, entry.to, transition));
  }
  return machine;
};

export const BlendSpace1D: GraphLoader<'BlendSpace1D'> = (json, context, place) =>
  addPoints(new AnimationNodeBlendSpace1D(), json, context, place);

export const BlendSpace2D: GraphLoader<'BlendSpace2D'> = (json, context, place) => {
  const space = addPoints(new AnimationNodeBlendSpace2D(), json, context, place);
  if (json.triangles) at([...place, 'triangles'], () => Object.assign(space, { triangles: json.triangles }));
  return space;
};
