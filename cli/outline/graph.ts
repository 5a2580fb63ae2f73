/** A tree's graph as plain data, with Godot's defaults filled in and each node at its parameter path. */

import { AnimationNodeStateMachineTransition } from '../../src/constants.ts';
import type { GraphJson, StateMachineJson } from '../../src/format/graph-schema.ts';
import type { AnimationTree, Value } from '../../src/index.ts';
import type { Parameter } from '../../src/tree/parameter.ts';

export interface GraphOutline {
  /** As in `parameters/Move`. */
  path: string;
  name: string;
  type: GraphJson['type'];
  animation?: string;
  script?: string;
  /** Where a point lies in its blend space. */
  point?: number | number[];
  /** In a blend tree, the sibling on each input. A blend tree's own is the child that feeds its output. */
  inputs?: (string | null)[];
  output?: string;
  children: GraphOutline[];
  machine?: MachineOutline;
}

export interface MachineOutline {
  playback: string;
  /** A group is steered through its parent's playback. */
  isGrouped: boolean;
  /** With `Start` and `End`, at their positions in the editor. */
  states: { name: string; position: [number, number] }[];
  /** What `travel` takes: the states, and those of groups as in `Combat/Swing`. */
  destinations: string[];
  transitions: TransitionOutline[];
}

export interface TransitionOutline {
  from: string;
  to: string;
  advance: 'disabled' | 'enabled' | 'auto';
  switch: 'immediate' | 'sync' | 'at end';
  fade: number;
  condition?: string;
  expression?: string;
}

export interface ParameterOutline {
  path: string;
  type: Parameter['type'];
  value: Value;
  isReadOnly: boolean;
  choices?: readonly string[];
  /** The ends of the editor's slider or pad. Values outside them play as well. */
  range?: [low: Value, high: Value];
}

const { ADVANCE_MODE_ENABLED, SWITCH_MODE_IMMEDIATE } = AnimationNodeStateMachineTransition;
const ADVANCE_MODES = ['disabled', 'enabled', 'auto'] as const;
const SWITCH_MODES = ['immediate', 'sync', 'at end'] as const;
const GROUPED = 2;
const ENDS: MachineOutline['states'] = [
  { name: 'Start', position: [200, 100] },
  { name: 'End', position: [900, 100] },
];

/** The parameters that a game sets or reads. A node has others, in which it keeps its own books. */
const PARAMETERS: Partial<Record<GraphJson['type'], Record<string, ParameterOutline['range']>>> = {
  Blend2: { blend_amount: [0, 1] },
  Blend3: { blend_amount: [-1, 1] },
  Add2: { add_amount: [0, 1] },
  Add3: { add_amount: [-1, 1] },
  Sub2: { sub_amount: [0, 1] },
  TimeScale: { scale: [-1, 3] },
  TimeSeek: { seek_request: undefined },
  OneShot: { request: undefined, active: undefined },
  Transition: { transition_request: undefined, current_state: undefined, current_index: undefined },
};

export function isEnd(state: string): boolean {
  return ENDS.some(({ name }) => name === state);
}

function outlineMachine(json: StateMachineJson, path: string, children: GraphOutline[]): MachineOutline {
  const placed = json.states.map(({ name, position = [0, 0] }): MachineOutline['states'][0] => ({ name, position }));
  return {
    playback: `${path}/playback`,
    isGrouped: json.stateMachineType === GROUPED,
    states: [...new Map([...ENDS, ...placed].map((state) => [state.name, state])).values()],
    destinations: children.flatMap(({ name, machine }) => [
      name,
      ...(machine?.isGrouped ? machine.destinations.map((inner) => `${name}/${inner}`) : []),
    ]),
    transitions: json.transitions.map((transition) => ({
      from: transition.from,
      to: transition.to,
      advance: ADVANCE_MODES[transition.advanceMode ?? ADVANCE_MODE_ENABLED],
      switch: SWITCH_MODES[transition.switchMode ?? SWITCH_MODE_IMMEDIATE],
      fade: transition.xfadeTime ?? 0,
      condition: transition.advanceCondition || undefined,
      expression: transition.advanceExpression?.trim() || undefined,
    })),
  };
}

export function outlineGraph(json: GraphJson, path = 'parameters', name = ''): GraphOutline {
  const outline: GraphOutline = { path, name, type: json.type, children: [] };
  const child = (node: GraphJson, key: string): GraphOutline => outlineGraph(node, `${path}/${key}`, key);
  switch (json.type) {
    case 'Animation':
      return { ...outline, animation: json.animation };
    case 'Custom':
      return { ...outline, script: json.script };
    case 'BlendTree': {
      const children = json.nodes.map((entry) => ({ ...child(entry.node, entry.name), inputs: entry.inputs }));
      return { ...outline, output: json.output, children };
    }
    case 'BlendSpace1D':
    case 'BlendSpace2D': {
      const children = json.points.map((at, i) => ({ ...child(at.node, at.name || `${i}`), point: at.position }));
      return { ...outline, children };
    }
    case 'StateMachine': {
      const children = json.states.flatMap((state) => (state.node ? child(state.node, state.name) : []));
      return { ...outline, children, machine: outlineMachine(json, path, children) };
    }
    default:
      return outline;
  }
}

/** The node, then all below it. */
export function graphNodes(graph: GraphOutline | undefined): GraphOutline[] {
  return graph ? [graph, ...graph.children.flatMap(graphNodes)] : [];
}

export function outlineParameters(tree: AnimationTree, graph: GraphOutline | undefined): ParameterOutline[] {
  const { parameters, descriptions } = tree.graph;
  const byPath = new Map(Array.from(descriptions, ([node, description]) => [node.path, description]));

  function rangesOf({ path, type, machine }: GraphOutline): [string, ParameterOutline['range']][] {
    const conditions = new Set(machine?.transitions.flatMap(({ condition }) => condition ?? []));
    if (machine) return Array.from(conditions, (name) => [`conditions/${name}`, undefined]);
    if (!type.startsWith('BlendSpace')) return Object.entries(PARAMETERS[type] ?? {});
    const { minSpace, maxSpace } = byPath.get(path) as unknown as Record<string, Value>;
    return [['blend_position', [minSpace, maxSpace]]];
  }

  return graphNodes(graph).flatMap((node) =>
    rangesOf(node).map(([name, range]) => {
      const path = `${node.path}/${name}`;
      const { type, isReadOnly, choices } = parameters.get(path) as Parameter;
      return { path, type, value: tree.get(path), isReadOnly, choices: type === 'String' ? choices : undefined, range };
    }),
  );
}
