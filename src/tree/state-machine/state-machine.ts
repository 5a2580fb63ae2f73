import { fail, UnknownNameError } from '../../base/errors.ts';
import { definedOf, type Settings } from '../../base/settings.ts';
import { AnimationNode, checkName } from '../animation-node.ts';
import type { Position } from '../blend-tree.ts';
import type { Crossfade } from '../crossfade.ts';
import type { GraphNode, Processor } from '../graph-node.ts';
import { Machine } from './machine.ts';
import { ANY, END, START } from './state-graph.ts';
import { AnimationNodeStateMachineTransition } from './transition.ts';

export interface StateEntry {
  /** Absent for `Start` and `End`. */
  readonly node: AnimationNode | undefined;
  readonly position: Position;
}

export interface TransitionEntry {
  readonly from: string;
  readonly to: string;
  readonly transition: AnimationNodeStateMachineTransition;
}

/**
 * States, and the transitions between them. It always has the states `Start` and `End`.
 *
 *     machine.addNode('Idle', new AnimationNodeAnimation({ animation: 'idle' }));
 *     machine.addTransition('Start', 'Idle', new AnimationNodeStateMachineTransition({ advanceMode: 2 }));
 */
export class AnimationNodeStateMachine extends AnimationNode {
  allowTransitionToSelf = false;
  /** Whether fades from `Start` and to `End` blend with the rest pose. */
  resetEnds = false;
  /** @internal */
  readonly states: Map<string, StateEntry> = new Map([
    [START, { node: undefined, position: [200, 100] }],
    [END, { node: undefined, position: [900, 100] }],
  ]);
  /** @internal */
  transitions: readonly TransitionEntry[] = [];
  #type = 0;
  #crossfade: Crossfade | undefined;
  #teleportTransition: AnimationNodeStateMachineTransition | undefined;

  constructor(settings: Settings<AnimationNodeStateMachine> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  get stateMachineType(): number {
    return this.#type;
  }

  set stateMachineType(type: number) {
    this.#type = type;
    this.changed();
  }

  get crossfade(): Crossfade | undefined {
    return this.#crossfade;
  }

  set crossfade(crossfade: Crossfade | undefined) {
    this.#crossfade = crossfade;
    this.changed();
  }

  /** Gives the fade for a `travel` that finds no route, where Godot jumps. */
  get teleportTransition(): AnimationNodeStateMachineTransition | undefined {
    return this.#teleportTransition;
  }

  set teleportTransition(transition: AnimationNodeStateMachineTransition | undefined) {
    this.#teleportTransition = transition;
    this.changed();
  }

  /** `travel` takes the shortest route over the states' positions. */
  addNode(name: string, node: AnimationNode, position: Position = [0, 0]): void {
    checkName(name, this.hasNode(name));
    this.#put(name, { node, position });
  }

  replaceNode(name: string, node: AnimationNode): void {
    this.getNode(name);
    this.#put(name, { ...this.#state(name), node });
  }

  removeNode(name: string): void {
    this.getNode(name);
    this.states.delete(name);
    this.#connect(this.transitions.filter(({ from, to }) => from !== name && to !== name));
  }

  renameNode(name: string, newName: string): void {
    const renamed = (state: string): string => (state === name ? newName : state);
    this.addNode(newName, this.getNode(name), this.getNodePosition(name));
    this.#connect(this.transitions.map((entry) => ({ ...entry, from: renamed(entry.from), to: renamed(entry.to) })));
    this.removeNode(name);
  }

  hasNode(name: string): boolean {
    return this.states.has(name);
  }

  getNode(name: string): AnimationNode {
    return this.#state(name).node ?? fail(`"${name}" has no node.`);
  }

  getNodeList(): string[] {
    return [...this.states.keys()].sort();
  }

  getNodePosition(name: string): Position {
    return this.#state(name).position;
  }

  setNodePosition(name: string, position: Position): void {
    this.#put(name, { ...this.#state(name), position });
  }

  /** `from` may be `'*'`, for any state, which Godot does not have. */
  addTransition(from: string, to: string, transition = new AnimationNodeStateMachineTransition()): void {
    for (const state of from === ANY ? [to] : [from, to]) this.#state(state);
    if (from === END || to === START || from === to || this.hasTransition(from, to)) {
      fail(`There cannot be a new transition from "${from}" to "${to}".`);
    }
    this.#connect([...this.transitions, { from, to, transition }]);
  }

  removeTransition(from: string, to: string): void {
    this.removeTransitionByIndex(this.findTransition(from, to));
  }

  removeTransitionByIndex(index: number): void {
    const removed = this.#transition(index);
    this.#connect(this.transitions.filter((entry) => entry !== removed));
  }

  hasTransition(from: string, to: string): boolean {
    return this.findTransition(from, to) >= 0;
  }

  /** Its index, or -1. */
  findTransition(from: string, to: string): number {
    return this.transitions.findIndex((entry) => entry.from === from && entry.to === to);
  }

  getTransitionCount(): number {
    return this.transitions.length;
  }

  getTransition(index: number): AnimationNodeStateMachineTransition {
    return this.#transition(index).transition;
  }

  getTransitionFrom(index: number): string {
    return this.#transition(index).from;
  }

  getTransitionTo(index: number): string {
    return this.#transition(index).to;
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    return new Machine(this, node);
  }

  #state(name: string): StateEntry {
    const state = this.states.get(name);
    if (!state) throw new UnknownNameError('state', name, this.states.keys());
    return state;
  }

  #transition(index: number): TransitionEntry {
    return this.transitions[index] ?? fail('There is no such transition.');
  }

  #put(name: string, state: StateEntry): void {
    this.states.set(name, { ...state, position: [...state.position] });
    this.changed();
  }

  #connect(transitions: readonly TransitionEntry[]): void {
    this.transitions = transitions;
    this.changed();
  }
}
