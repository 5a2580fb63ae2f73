import {
  type AnimationNode,
  AnimationNodeStateMachine,
  AnimationNodeStateMachineTransition,
  AnimationNodeTransition,
} from '../../src/index.ts';
import { around, leaf } from './scenes.ts';

export type TransitionSettings = ConstructorParameters<typeof AnimationNodeStateMachineTransition>[0];

export const FRAME = 1 / 60;
export const AUTO = { advanceMode: 2 };

export function link(
  machine: AnimationNodeStateMachine,
  from: string,
  to: string,
  settings?: TransitionSettings,
): void {
  machine.addTransition(from, to, new AnimationNodeStateMachineTransition(settings));
}

/** It starts in the first state, and has no other transitions. A list names clips, which each become a state. */
export function machineOf(states: string[] | Record<string, AnimationNode>, type = 0): AnimationNodeStateMachine {
  const machine = new AnimationNodeStateMachine({ stateMachineType: type });
  const entries = Array.isArray(states) ? states.map((clip) => [clip, leaf(clip)] as const) : Object.entries(states);
  for (const [name, node] of entries) machine.addNode(name, node);
  link(machine, 'Start', entries[0][0], AUTO);
  return machine;
}

/** Adds a transition from each state to each other. */
export function linkAll(machine: AnimationNodeStateMachine, settings: TransitionSettings): AnimationNodeStateMachine {
  const states = machine.getNodeList().filter((name) => name !== 'Start' && name !== 'End');
  for (const from of states) for (const to of states) if (from !== to) link(machine, from, to, settings);
  return machine;
}

/** A Transition at `parameters/Node`, with an input for each clip. */
export function switchOf(clips: string[], settings: ConstructorParameters<typeof AnimationNodeTransition>[0]) {
  const node = new AnimationNodeTransition(settings);
  for (const clip of clips) node.addInput(clip);
  return { node, graph: around(node, ...clips) };
}
