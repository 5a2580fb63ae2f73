/**
 * Plays a state machine, by the rules in docs/playback-rules.md. A step has three phases:
 *
 *     steer    serve what the parent and the game have asked for        steering.ts, from a plan of plan.ts
 *     mix      play the current state over the one that is fading out
 *     move on  take every transition that is due                        choice.ts decides, and crossing.ts plans
 *
 * Plans are lists of orders, which switcher.ts carries out. A state that a transition leads to is first seen in the following step.
 */
import { isAbove } from '../../values/approx.ts';
import type { Fader } from '../crossfade.ts';
import type { GraphNode, Processor } from '../graph-node.ts';
import { NO_TIME, type Timing } from '../timing.ts';
import type { AnimationTree } from '../tree.ts';
import { chooseEdge, isReady, ruleOf } from './choice.ts';
import { planCrossing } from './crossing.ts';
import { MachineState, type Showing } from './machine-state.ts';
import { planRewind } from './plan.ts';
import { AnimationNodeStateMachinePlayback } from './playback.ts';
import { leftAfterStep, NO_REQUEST } from './request.ts';
import { END, type Rule, type State, StateGraph } from './state-graph.ts';
import type { AnimationNodeStateMachine } from './state-machine.ts';
import { serveRequest } from './steering.ts';
import { StateSwitcher } from './switcher.ts';

const NESTED = 1;
const GROUPED = 2;

export class Machine implements Processor {
  declare readonly settings: AnimationNodeStateMachine;
  declare readonly graph: StateGraph;
  declare readonly switcher: StateSwitcher;
  declare readonly isNested: boolean;
  declare readonly isGrouped: boolean;
  /** Its place among each character's machine states. */
  declare readonly index: number;
  /** The path of its playback. */
  declare readonly path: string;
  /** The machine that it is a group of. */
  parent: Machine | undefined;
  readonly #node: GraphNode;
  readonly #fader: Fader | undefined;
  /** The states that one run of transitions has passed through. */
  readonly #passed: State[] = [];

  constructor(settings: AnimationNodeStateMachine, node: GraphNode) {
    this.settings = settings;
    this.isNested = settings.stateMachineType === NESTED;
    this.isGrouped = settings.stateMachineType === GROUPED;
    this.path = `${node.path}/playback`;
    this.index = node.graph.addMachine(this.path, this);
    this.graph = new StateGraph(settings, node, this.isNested);
    this.switcher = new StateSwitcher(this, node);
    this.#node = node;
    const states = [...this.graph.states.values()];
    this.#fader = settings.crossfade?.compile(
      node,
      states.map((state) => state.node),
    );
    for (const state of states) {
      const inner = state.node.processor;
      if (!(inner instanceof Machine && inner.isGrouped)) continue;
      state.group = inner;
      inner.parent = this;
      inner.graph.nestIn(this.graph, state);
    }
  }

  /** The state of the character that is being evaluated. */
  get live(): MachineState {
    return this.#node.evaluation.machineStates[this.index];
  }

  /** Whether `Start` and `End` take no part in a fade. Otherwise they stand for the rest pose. */
  get ignoresEnds(): boolean {
    return this.isGrouped || !this.settings.resetEnds;
  }

  /** A tree makes both through its machines, so that a tree without any brings none of their code. */
  createState(): MachineState {
    return new MachineState();
  }

  createPlayback(tree: AnimationTree): AnimationNodeStateMachinePlayback {
    return new AnimationNodeStateMachinePlayback(tree, this.path);
  }

  group(state: string): Machine | undefined {
    return this.graph.states.get(state)?.group;
  }

  /** Whether it is a group, and its parent's current state. */
  isActiveGroup({ isTrial }: MachineState): boolean {
    return this.parent !== undefined && !isTrial && this.parent.live.front.name === this.#node.name;
  }

  faderOf({ isTrial }: MachineState): Fader | undefined {
    return isTrial ? undefined : this.#fader;
  }

  process(): Timing {
    const node = this.#node;
    const state = node.looksAhead ? new MachineState(true) : this.live;
    const current = node.isPlain && state.isSteady ? state.currentIn(this.graph) : undefined;
    if (current === undefined || current.isBoundary === true || this.#fader !== undefined) return this.#step(state);
    // The short path, for the steps in which there is nothing to steer and one state to play.
    const { timing } = state.front;
    timing.copy(node.pass(current.node));
    if (state.route.length > 0 || state.request !== NO_REQUEST || current.mayLeave())
      return this.#finishStep(state, current);
    timing.isEndless = true;
    return timing;
  }

  #step(state: MachineState): Timing {
    if (this.#node.restarts) this.switcher.carryOut(planRewind(this, state), state);
    const plays = serveRequest(this, state);
    if (plays && state.hasJumped) this.#land(state);
    return this.#finishStep(state, plays ? this.#mix(state) : undefined);
  }

  /** A jump cuts any fade off, and the transitions that are due at once are taken before anything plays. */
  #land(state: MachineState): void {
    const target = state.currentIn(this.graph);
    state.hasJumped = false;
    this.#cutFade(state, '');
    if (!target) return;
    this.switcher.carryOut([{ kind: 'preview', state: target, rewinds: true }], state);
    this.#moveOn(state, target);
  }

  /** Plays the front state over the back one, and returns it. An edit may have removed either. */
  #mix(state: MachineState): State | undefined {
    const { front, back, fade } = state;
    const current = state.currentIn(this.graph);
    const previous = back.name ? this.graph.states.get(back.name) : undefined;
    if (!previous) back.name = '';
    if (!current) {
      state.isPlaying = false;
      front.name = '';
      return undefined;
    }
    const node = this.#node;
    const fader = this.faderOf(state);
    const outgoing = previous && fader?.outgoing;
    if (previous && fade.length && !node.seeked) fade.position = Math.fround(fade.position + Math.abs(node.delta));
    state.weigh(this.graph, this.ignoresEnds);
    fader?.beforePlay?.();
    const incoming = this.#ask(current, front);
    outgoing?.weigh(incoming);
    front.timing.copy(incoming.run());
    if (!previous) return current;
    const leaving = this.#ask(previous, back);
    back.timing.copy(outgoing ? outgoing.run(leaving, incoming) : leaving.run());
    if (fade.isOver) this.switcher.carryOut([{ kind: 'finish', state: back.name }], state);
    return current;
  }

  #ask({ node }: State, showing: Showing): GraphNode {
    this.#node.ask(node).weight = showing.weight;
    if (showing.rewinds) node.rewind();
    showing.rewinds = false;
    return node;
  }

  /** Moves on from the state that has played, and tells the parent how long the machine has left. */
  #finishStep(state: MachineState, played: State | undefined): Timing {
    const isHeadingForEnd = played !== undefined && this.#moveOn(state, played)?.name === END;
    if (state.request !== NO_REQUEST) state.request = leftAfterStep(state.request);
    if (!played) return NO_TIME;
    const { front, back } = state;
    if (!isHeadingForEnd && !state.currentIn(this.graph)?.isFinal) {
      front.timing.isEndless = true;
      return front.timing;
    }
    return (back.name && !isAbove(front.timing.remaining(false), back.timing.remaining(false)) ? back : front).timing;
  }

  /** Takes the transition out of `first` if it is due, and any that follows at once. Returns where the last one leads. */
  #moveOn(state: MachineState, first: State): State | undefined {
    // The back owes a rewind only if it was passed through in this same run of transitions.
    state.back.rewinds = false;
    for (let from = first, depth = 0; ; depth++) {
      const isActiveGroup = this.isActiveGroup(state);
      const edge = chooseEdge(from, state.route, isActiveGroup);
      if (edge === undefined) return undefined;
      const { to } = edge;
      const rule = ruleOf(edge, isActiveGroup);
      this.#passed[depth] = from;
      if (!this.#isDue(state, from, rule) || this.#closesCircle(to, depth)) return to;
      // A group's own transitions leave the trigger to its parent's, which fires in the same step.
      if (rule === edge.rule && !state.isTrial) rule.clearTrigger();
      this.switcher.carryOut(planCrossing(this, state, from, to, rule), state);
      if (to.name === END || rule.transition.xfadeTime) return to;
      from = to;
    }
  }

  /** A fade holds the next transition up, unless fades can be interrupted. `next` forces it, or else a group's own. */
  #isDue(state: MachineState, { group }: State, rule: Rule): boolean {
    const { skips } = state.request;
    if (skips) state.ask({ skips: false });
    if (skips && group) {
      group.live.ask({ skips });
      this.#cutFade(state, state.back.name);
    }
    const isFree = state.back.name === '' || this.#fader?.outgoing !== undefined;
    return (skips && !group) || (isFree && isReady(rule, state.front));
  }

  #closesCircle(to: State, depth: number): boolean {
    const closes = this.#passed.lastIndexOf(to, depth) >= 0;
    if (closes) this.#node.graph.warn(`The transitions of "${this.#node.path}" go round in a circle within one step.`);
    return closes;
  }

  /** `finished` is the state to announce, if any. */
  #cutFade(state: MachineState, finished: string): void {
    this.switcher.carryOut([{ kind: 'finish', state: finished }], state);
    state.fade.position = 0;
  }
}
