import type { StateSignal } from '../evaluation.ts';
import type { GraphNode } from '../graph-node.ts';
import type { Machine } from './machine.ts';
import type { MachineState } from './machine-state.ts';
import type { Order } from './orders.ts';
import { END, START, type State } from './state-graph.ts';

/**
 * Carries out the orders for one machine. Nothing else changes which states it shows. Signals are
 * emitted at once, so a listener sees the machine as it is at that moment, and may steer it.
 */
export class StateSwitcher {
  readonly #machine: Machine;
  readonly #node: GraphNode;

  constructor(machine: Machine, node: GraphNode) {
    this.#machine = machine;
    this.#node = node;
  }

  /** `state` is this machine's. An order for one of its groups goes to that. */
  carryOut(orders: readonly Order[], state: MachineState): void {
    for (const order of orders) {
      const { machine = this.#machine } = order;
      const isOwn = machine === this.#machine;
      machine.switcher.#obey(order, isOwn ? state : machine.live, isOwn);
    }
  }

  #obey(order: Order, state: MachineState, isOwn: boolean): void {
    const { front, back } = state;
    switch (order.kind) {
      case 'follow':
        state.route = order.route;
        break;
      case 'startLater':
        state.askToStart(order.state, order.rewinds);
        break;
      case 'restart':
        state.isPlaying = true;
        // A group that is restarted from outside its own step does not tell its parent.
        this.#show(state, order.state, isOwn);
        state.hasJumped = true;
        state.ask({ start: '', stops: false });
        break;
      case 'show':
        this.#show(state, order.state, true);
        break;
      case 'owe':
        front.rewinds = order.rewinds;
        state.hasJumped ||= order.hasJumped;
        break;
      case 'finish':
        if (order.state && !this.#machine.group(order.state)) this.#signal(state, 'state_finished', order.state, true);
        back.clear();
        break;
      case 'fade':
        back.name = order.length ? front.name : '';
        Object.assign(state.fade, { length: order.length, position: 0, curve: order.curve });
        state.route = state.route.slice(1);
        break;
      case 'handOver':
        back.timing.copy(front.timing);
        [back.rewinds, front.rewinds] = [front.rewinds, order.rewinds];
        break;
      case 'cue':
        this.#askSilently(order.state, true).time = order.time;
        order.state.node.run();
        break;
      case 'preview':
        this.#askSilently(order.state, order.rewinds).looksAhead = true;
        front.timing.copy(order.state.node.run());
    }
  }

  /** Asks a state for a step at no weight. */
  #askSilently({ node }: State, rewinds: boolean): GraphNode {
    this.#node.ask(node).weight = node.time = 0;
    node.seeked = rewinds;
    node.external = false;
    return node;
  }

  #show(state: MachineState, name: string, tellsParent: boolean): void {
    state.front.name = name;
    if (!this.#machine.group(name)) this.#signal(state, 'state_started', name, tellsParent);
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
