/** A state machine's states and transitions, compiled. */
import { compileExpression, ExpressionError } from '../../expression/expression.ts';
import { SceneNode } from '../../nodes/scene-node.ts';
import type { Position } from '../blend-tree.ts';
import type { GraphNode } from '../graph-node.ts';
import type { Machine } from './machine.ts';
import type { AnimationNodeStateMachine } from './state-machine.ts';
import { ADVANCE_AUTO, type AnimationNodeStateMachineTransition } from './transition.ts';

export const START = 'Start';
export const END = 'End';
export const ANY = '*';

function adviceOn(self: unknown): string {
  if (!(self instanceof SceneNode) || self.script?.object) return '';
  return ` Nothing is bound to "${self.path}" yet: use bind() on that node.`;
}

export class State {
  declare readonly graph: StateGraph;
  declare readonly name: string;
  declare readonly node: GraphNode;
  declare readonly position: Position;
  readonly edges: Edge[] = [];
  /** Set if the state is a grouped machine, whose states count as its parent's. */
  group: Machine | undefined;
  /** Whether the machine ends with it: `End`, and in a nested machine any state with no transition of its own. */
  declare readonly isFinal: boolean;
  /** Whether it is final, or `Start`. */
  declare readonly isBoundary: boolean;

  constructor(graph: StateGraph, name: string, node: GraphNode, position: Position, isDeadEnd: boolean) {
    this.graph = graph;
    this.name = name;
    this.node = node;
    this.position = position;
    this.isFinal = isDeadEnd || name === END;
    this.isBoundary = this.isFinal || name === START;
  }

  /** Whether a transition could be taken without `travel`. */
  mayLeave(): boolean {
    const { edges } = this;
    for (let i = 0; i < edges.length; i++) {
      if (edges[i].rule.transition.advanceMode === ADVANCE_AUTO || edges[i].outerRule !== undefined) return true;
    }
    return false;
  }
}

export interface Edge {
  readonly to: State;
  readonly rule: Rule;
  /** For a group's edges from `Start` and to `End`: the parent's rule for entering or leaving the group. */
  outerRule: Rule | undefined;
}

/** A transition's settings, with its condition and expression compiled. */
export class Rule {
  /** Names it in warnings and in snapshots. */
  declare readonly name: string;
  declare readonly transition: AnimationNodeStateMachineTransition;
  readonly #node: GraphNode;
  readonly #condition: number = -1;
  readonly #expression: ((self: unknown) => boolean) | undefined;

  constructor(machine: GraphNode, label: string, transition: AnimationNodeStateMachineTransition) {
    const { advanceCondition, advanceExpression } = transition;
    this.name = `${label} in "${machine.path}"`;
    this.transition = transition;
    this.#node = machine;
    machine.graph.sources.add(transition);
    if (advanceCondition) this.#condition = machine.declare(`conditions/${advanceCondition}`, false);
    try {
      if (advanceExpression.trim()) this.#expression = compileExpression(advanceExpression.trim());
    } catch (error) {
      this.#warn((error as Error).message);
      this.#expression = () => false;
    }
  }

  /** Whether the transition would be taken by itself now. */
  get fires(): boolean {
    const { state, character } = this.#node.evaluation;
    if (this.transition.advanceMode !== ADVANCE_AUTO) return false;
    if (this.#condition >= 0 && state[this.#condition] === 0) return false;
    if (!this.#expression) return true;
    const self = character.expressionSelf();
    if (self === undefined) this.#node.graph.warn('Advance expressions count as true: their base node is missing.');
    try {
      return self === undefined || this.#expression(self);
    } catch (error) {
      if (error instanceof ExpressionError) this.#warn(error.message + adviceOn(self));
      else character.postpone(error);
      return false;
    }
  }

  clearTrigger(): void {
    if (this.transition.trigger && this.#condition >= 0) this.#node.evaluation.state[this.#condition] = 0;
  }

  #warn(cause: string): void {
    this.#node.graph.warn(`The expression of the transition ${this.name} counts as false. ${cause}`);
  }
}

export class StateGraph {
  readonly states: Map<string, State> = new Map();
  /** By name, its own and those that it takes from a parent. */
  readonly rules: Map<string, Rule> = new Map();
  /** In the order of the description's transitions. */
  readonly links: { from: State | undefined; to: State; rule: Rule }[] = [];
  declare readonly teleport: Rule | undefined;

  constructor(description: AnimationNodeStateMachine, machine: GraphNode, isNested: boolean) {
    const { states, transitions, teleportTransition } = description;
    const compile = (label: string, transition: AnimationNodeStateMachineTransition): Rule => {
      const rule = new Rule(machine, label, transition);
      this.rules.set(rule.name, rule);
      return rule;
    };
    const sources = new Set(transitions.map(({ from }) => from));
    for (const [name, { node, position }] of states) {
      const isDeadEnd = isNested && !sources.has(name);
      this.states.set(
        name,
        new State(this, name, machine.graph.add(`${machine.path}/${name}`, node), position, isDeadEnd),
      );
    }
    for (const { from, to, transition } of transitions) {
      const rule = compile(`from "${from}" to "${to}"`, transition);
      this.links.push({ from: this.states.get(from), to: this.states.get(to) as State, rule });
    }
    for (const { from, to, rule } of this.links) {
      const anyState = from
        ? []
        : [...this.states.values()].filter(({ name }) => ![START, END, to.name].includes(name));
      for (const state of from ? [from] : anyState) state.edges.push({ to, rule, outerRule: undefined });
    }
    this.teleport = teleportTransition && compile('for teleports', teleportTransition);
  }

  /** Makes a group's first and last transitions follow the ones by which `parent` enters and leaves it. */
  nestIn(parent: StateGraph, group: State): void {
    const entry = parent.links.find(({ to }) => to === group)?.rule;
    const exit = group.edges[0]?.rule;
    for (const rule of [entry, exit]) if (rule) this.rules.set(rule.name, rule);
    for (const { name, edges } of this.states.values()) {
      for (const edge of edges) edge.outerRule = name === START ? entry : edge.to.name === END ? exit : undefined;
    }
  }
}
