/**
 * Plays a state machine, by the rules in docs/playback-rules.md. A step has three phases:
 *
 *     steer    serve what the parent and the game have asked for        steering.ts, from a plan of plan.ts
 *     mix      play the current state over the one that is fading out
 *     move on  take every transition that is due                        choice.ts decides, and switcher.ts acts
 *
 * So a state that a transition leads to is first seen in the following step.
 */
import { atLeastCounting, isAbove } from '../../values/approx.ts';
import type { Fader } from '../crossfade.ts';
import type { GraphNode, Processor } from '../graph-node.ts';
import { NO_TIME, type Timing } from '../timing.ts';
import type { AnimationTree } from '../tree.ts';
import { chooseEdge, isReady, ruleOf } from './choice.ts';
import { MachineState } from './machine-state.ts';
import { AnimationNodeStateMachinePlayback } from './playback.ts';
import { leftAfterStep, NO_REQUEST } from './request.ts';
import { END, START, type State, StateGraph } from './state-graph.ts';
import type { AnimationNodeStateMachine } from './state-machine.ts';
import { rewind, serveRequest } from './steering.ts';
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
    return this.parent !== undefined && !isTrial && this.parent.live.current === this.#node.name;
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
    state.timing.copy(node.pass(current.node));
    if (state.route.length > 0 || state.request !== NO_REQUEST || current.mayLeave())
      return this.#finishStep(state, current);
    state.timing.isEndless = true;
    return state.timing;
  }

  #step(state: MachineState): Timing {
    const current = this.#steer(state);
    if (current) this.#mix(state, current);
    return this.#finishStep(state, current);
  }

  /** Returns the state to play, if there is one. */
  #steer(state: MachineState): State | undefined {
    if (this.#node.restarts) rewind(this, state);
    if (!serveRequest(this, state)) return undefined;
    if (state.hasJumped) this.#land(state);
    const current = this.graph.states.get(state.current);
    if (current) return current;
    // An edit has removed it.
    state.isPlaying = false;
    state.current = '';
    return undefined;
  }

  /** A jump cuts any fade off, and the transitions that are due at once are taken before anything plays. */
  #land(state: MachineState): void {
    const target = this.graph.states.get(state.current);
    state.hasJumped = false;
    state.fade.clear();
    state.fade.position = 0;
    if (!target) return;
    this.switcher.preview(state, target, true);
    this.#moveOn(state, target);
  }

  #mix(state: MachineState, current: State): void {
    const node = this.#node;
    const { fade } = state;
    const fader = this.faderOf(state);
    const previous = fade.from ? this.graph.states.get(fade.from) : undefined;
    if (!previous) fade.from = '';
    else if (fade.length && !node.seeked) fade.position = Math.fround(fade.position + Math.abs(node.delta));
    fade.weigh(this.graph);
    const leavesStart = this.ignoresEnds && fade.from === START;
    const weight = leavesStart ? 1 : this.ignoresEnds && current.name === END ? 0 : fade.weight;
    const outgoing = previous && fader?.outgoing;

    fader?.beforePlay?.();
    this.#ask(current, state.rewinds).weight = weight;
    state.rewinds = false;
    outgoing?.weigh(current.node);
    state.timing.copy(current.node.run());
    if (!previous) return;

    this.#ask(previous, fade.rewinds).weight = leavesStart ? 0 : atLeastCounting(1 - weight);
    fade.timing.copy(outgoing ? outgoing.run(previous.node, current.node) : previous.node.run());
    if (fade.isOver) this.switcher.endFade(state);
  }

  #ask({ node }: State, rewinds: boolean): GraphNode {
    this.#node.ask(node);
    if (rewinds) node.rewind();
    return node;
  }

  /** Moves on from the state that has played, and tells the parent how long the machine has left. */
  #finishStep(state: MachineState, played: State | undefined): Timing {
    const isHeadingForEnd = played !== undefined && this.#moveOn(state, played);
    if (state.request !== NO_REQUEST) state.request = leftAfterStep(state.request);
    if (!played) return NO_TIME;
    const { timing, fade } = state;
    if (!isHeadingForEnd && !this.graph.states.get(state.current)?.isFinal) {
      timing.isEndless = true;
      return timing;
    }
    return fade.from && !isAbove(timing.remaining(false), fade.timing.remaining(false)) ? fade.timing : timing;
  }

  /** Crosses transitions until one has to wait or to fade. Returns whether the last that it looked at leads to `End`. */
  #moveOn(state: MachineState, first: State): boolean {
    const passed = this.#passed;
    state.fade.rewinds = false;
    for (let current = first, count = 0; ; count++) {
      const isActiveGroup = this.isActiveGroup(state);
      const edge = chooseEdge(current, state.route, isActiveGroup);
      if (edge === undefined) return false;
      const { to } = edge;
      const rule = ruleOf(edge, isActiveGroup);
      const isDue = this.#takeSkip(state, current) || (this.#isFree(state) && isReady(rule, state));
      if (!isDue) return to.name === END;
      passed[count] = current;
      if (passed.lastIndexOf(to, count) >= 0) {
        this.#node.graph.warn(`The transitions of "${this.#node.path}" go round in a circle within one step.`);
        return to.name === END;
      }
      // A group's own transitions leave the trigger to its parent's, which fires in the same step.
      if (rule === edge.rule && !state.isTrial) rule.clearTrigger();
      this.switcher.cross(state, current, to, rule);
      if (to.name === END || rule.transition.xfadeTime) return to.name === END;
      current = to;
    }
  }

  /** A fade holds the next transition up, unless fades can be interrupted. */
  #isFree({ fade }: MachineState): boolean {
    return fade.from === '' || this.#fader?.outgoing !== undefined;
  }

  /** Uses up a call of `next`, and returns whether it forces this machine's transition. A group is passed it instead. */
  #takeSkip(state: MachineState, { group }: State): boolean {
    if (!state.request.skips) return false;
    state.ask({ skips: false });
    if (!group) return true;
    group.live.ask({ skips: true });
    this.switcher.endFade(state);
    state.fade.position = 0;
    return false;
  }
}
