import { AnimtreeError, FormatError } from '../base/errors.ts';
import { definedOf } from '../base/settings.ts';
import type { BlendTreeJson, GraphJson, StateMachineJson } from '../format/graph-schema.ts';
import { AnimationNodeAnimation } from '../tree/animation.ts';
import type { AnimationNode } from '../tree/animation-node.ts';
import {
  type AnimationNodeBlendSpace,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendSpace2D,
} from '../tree/blend-space.ts';
import { AnimationNodeBlendTree } from '../tree/blend-tree.ts';
import {
  AnimationNodeAdd2,
  AnimationNodeAdd3,
  AnimationNodeBlend2,
  AnimationNodeBlend3,
  AnimationNodeSub2,
} from '../tree/blends.ts';
import { AnimationNodeOneShot } from '../tree/one-shot.ts';
import { AnimationNodeStateMachine } from '../tree/state-machine/state-machine.ts';
import { AnimationNodeStateMachineTransition } from '../tree/state-machine/transition.ts';
import { AnimationNodeTimeScale, AnimationNodeTimeSeek } from '../tree/time.ts';
import { AnimationNodeTransition } from '../tree/transition.ts';
import { Curve } from '../values/curve.ts';
import type { Point } from '../values/triangulation.ts';
import type { Value } from '../values/value.ts';
import { type JsonPlace, loadTable, reject, type ValueLoader } from './loader.ts';

/** Makes the game's counterpart of a scripted node, from the script's exported properties. */
export type CustomNodeFactory = (properties: Record<string, Value>) => AnimationNode;

export interface GraphContext {
  readonly loader: ValueLoader;
  readonly customNodes: Readonly<Record<string, CustomNodeFactory>>;
  warn(message: string): void;
}

const KINDS = {
  Animation: AnimationNodeAnimation,
  Blend2: AnimationNodeBlend2,
  Blend3: AnimationNodeBlend3,
  Add2: AnimationNodeAdd2,
  Add3: AnimationNodeAdd3,
  Sub2: AnimationNodeSub2,
  TimeScale: AnimationNodeTimeScale,
  TimeSeek: AnimationNodeTimeSeek,
  OneShot: AnimationNodeOneShot,
  Transition: AnimationNodeTransition,
  BlendTree: AnimationNodeBlendTree,
  StateMachine: AnimationNodeStateMachine,
  BlendSpace1D: AnimationNodeBlendSpace1D,
  BlendSpace2D: AnimationNodeBlendSpace2D,
};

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

function fillBlendTree(
  tree: AnimationNodeBlendTree,
  json: BlendTreeJson,
  context: GraphContext,
  place: JsonPlace,
): void {
  for (const [i, { name, node, position }] of json.nodes.entries()) {
    const here = [...place, 'nodes', i];
    at(here, () => tree.addNode(name, loadGraph(node, context, [...here, 'node']), position));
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
}

function fillMachine(
  machine: AnimationNodeStateMachine,
  json: StateMachineJson,
  context: GraphContext,
  place: JsonPlace,
): void {
  for (const [i, { name, node, position }] of json.states.entries()) {
    const here = [...place, 'states', i];
    at(here, () => {
      if (node) machine.addNode(name, loadGraph(node, context, [...here, 'node']), position);
      else machine.setNodePosition(name, position ?? machine.getNodePosition(name));
    });
  }
  for (const [i, entry] of json.transitions.entries()) {
    const transition = configure(new AnimationNodeStateMachineTransition(), entry);
    at([...place, 'transitions', i], () => machine.addTransition(entry.from, entry.to, transition));
  }
}

function loadCustom(json: GraphJson & { type: 'Custom' }, context: GraphContext, place: JsonPlace): AnimationNode {
  const { script } = json;
  if (Object.hasOwn(context.customNodes, script)) {
    const properties = loadTable(json.properties, (value) => context.loader.value(value, place));
    return context.customNodes[script](Object.fromEntries(properties));
  }
  context.warn(`The scripted node "${script}" only passes its first input on. Port it, and name it in customNodes.`);
  return new AnimationNodeTimeScale();
}

export function loadGraph(json: GraphJson, context: GraphContext, place: JsonPlace): AnimationNode {
  const node = configure(json.type === 'Custom' ? loadCustom(json, context, place) : new KINDS[json.type](), json);
  if (json.type === 'BlendTree') fillBlendTree(node as AnimationNodeBlendTree, json, context, place);
  if (json.type === 'StateMachine') fillMachine(node as AnimationNodeStateMachine, json, context, place);
  if (json.type === 'Transition') {
    for (const input of json.inputs) (node as AnimationNodeTransition).addInput(input.name, configure({}, input));
  }
  for (const [i, point] of 'points' in json ? json.points.entries() : []) {
    const here = [...place, 'points', i];
    const child = loadGraph(point.node, context, [...here, 'node']);
    at(here, () =>
      (node as AnimationNodeBlendSpace<number | Point>).addBlendPoint(child, point.position, -1, point.name),
    );
  }
  if (json.type === 'BlendSpace2D' && json.triangles) {
    at([...place, 'triangles'], () => Object.assign(node, { triangles: json.triangles }));
  }
  return node;
}
