import type { Fader } from '../crossfade.ts';
import type { StateSignal } from '../evaluation.ts';
import type { GraphNode } from '../graph-node.ts';
import type { Machine } from './machine.ts';
import type { MachineState } from './machine-state.ts';
import { END, type Rule, START, type State } from './state-graph.ts';
import { SWITCH_SYNC } from './transition.ts';

/**
 * The three ways in which a machine changes state: it restarts, jumps, or crosses a transition. Each emits its signals at
 * once, so a listener sees the machine as it is at that moment, and may steer it.
 */
export class StateSwitcher {
  readonly #machine: Machine;
  readonly #node: GraphNode;

  constructor(machine: Machine, node: GraphNode) {
    this.#machine = machine;
    this.#node = node;
  }

  /** A group that is restarted from outside its own step does not tell its parent. */
  restart(state: MachineState, name: string, isOwnStep: boolean): void {
    state.isPlaying = true;
    this.#enter(state, name, isOwnStep);
    state.hasJumped = true;
    if (state.request.start || state.request.stops) state.ask({ start: '', stops: false });
  }

  /** A machine with a `teleportTransition` crosses that instead, unless it has only just jumped. */
  jump(state: MachineState, name: string, rewinds: boolean): void {
    const { states, teleport } = this.#machine.graph;
    const [from, to] = [states.get(state.current), states.get(name)];
    if (teleport && from && to && from !== to && !state.hasJumped) {
      this.cross(state, from, to, teleport);
      state.rewinds &&= rewinds;
      return;
    }
    this.#enter(state, name, true);
    state.rewinds = rewinds;
    state.hasJumped = true;
  }

  cross(state: MachineState, from: State, to: State, rule: Rule): void {
    const fader = this.#machine.faderOf(state);
    const seconds = this.#fadeSeconds(state, from, to, rule, fader);
    const isShowing = seconds > 0 && !!fader?.outgoing?.has(to.node);
    this.#leave(state, from, seconds, fader);
    if (state.route.length > 0) state.route = state.route.slice(1);
    this.#enter(state, to.name, true);
    state.fade.curve = rule.transition.xfadeCurve ? rule.name : '';
    if (to.name !== END) this.#prepare(state, to, rule, isShowing);
  }

  /** The state that was fading out has finished. */
  endFade(state: MachineState): void {
    this.#finish(state, state.fade.from);
  }

  /** Learns the timing that a state will have, so that a transition at its end can be judged before it plays. */
  preview(state: MachineState, previewed: State, rewinds: boolean): void {
    this.#askSilently(previewed, rewinds).looksAhead = true;
    state.timing.copy(previewed.node.run());
  }

  #fadeSeconds({ fade }: MachineState, from: State, to: State, rule: Rule, fader: Fader | undefined): number {
    const asked = Math.fround(rule.transition.xfadeTime);
    if (!fader) return asked;
    const isAlone = fade.from === '' || (fade.from === START && this.#machine.ignoresEnds);
    fade.weigh(this.#machine.graph);
    return fader.begin(from.node, to.node, asked, isAlone ? 1 : fade.weight);
  }

  #leave(state: MachineState, from: State, seconds: number, fader: Fader | undefined): void {
    const { fade } = state;
    if (fader?.outgoing) this.endFade(state);
    if (seconds) {
      fade.from = from.name;
    } else {
      // A state that is passed straight through is still rewound, and its first sounds are heard.
      if (state.rewinds) this.#askSilently(from, true).run();
      this.#finish(state, from.name);
    }
    fade.length = seconds;
    fade.position = 0;
  }

  /** Decides where the new state will play from. One that is still showing in an interrupted fade just goes on. */
  #prepare(state: MachineState, to: State, { transition }: Rule, isShowing: boolean): void {
    state.fade.rewinds = state.rewinds;
    state.fade.timing.copy(state.timing);
    state.rewinds = transition.reset && !isShowing;
    if (transition.switchMode === SWITCH_SYNC && !isShowing) {
      this.#askSilently(to, true).time = state.timing.position;
      to.node.run();
    }
    this.preview(state, to, state.rewinds);
  }

  /** Asks a state for a step at no weight. */
  #askSilently({ node }: State, rewinds: boolean): GraphNode {
    this.#node.ask(node).weight = node.time = 0;
    node.seeked = rewinds;
    node.external = false;
    return node;
  }

  #enter(state: MachineState, name: string, tellsParent: boolean): void {
    state.current = name;
    if (!this.#machine.group(name)) this.#signal(state, 'state_started', name, tellsParent);
  }

  #finish(state: MachineState, name: string): void {
    if (name && !this.#machine.group(name)) this.#signal(state, 'state_finished', name, true);
    state.fade.clear();
  }

  /** A group is no state of its own. Its parent announces the states in it, by their address. */
  #signal(state: MachineState, signal: StateSignal, name: string, tellsParent: boolean): void {
    if (state.isTrial) return;
    const { parent, path } = this.#machine;
    if (parent && tellsParent && name !== START && name !== END && this.#machine.isActiveGroup(state)) {
      parent.switcher.#signal(parent.live, signal, `${this.#node.name}/${name}`, true);
    }
    this.#node.evaluation.character.announceState(path, signal, name);
  }
}
