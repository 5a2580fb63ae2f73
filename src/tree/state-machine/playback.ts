import { Emitter } from '../../base/emitter.ts';
import { fail, UnknownNameError } from '../../base/errors.ts';
import type { AnimationTree } from '../tree.ts';
import { allAddresses, resolveAddress } from './address.ts';
import type { MachineState } from './machine-state.ts';

export interface PlaybackSignals {
  state_started: [state: string];
  /** The state has faded out. */
  state_finished: [state: string];
}

/**
 * Steers one character's state machine. Requests take effect at the next advance. A state in a grouped machine goes by
 * its address, as in `Combat/Swing`.
 */
export class AnimationNodeStateMachinePlayback extends Emitter<PlaybackSignals> {
  readonly #tree: AnimationTree;
  readonly #path: string;

  /** @internal */
  constructor(tree: AnimationTree, path: string) {
    super(tree.dispatcher);
    this.#tree = tree;
    this.#path = path;
  }

  /** Goes along the transitions to a state, or jumps there if none lead to it. */
  travel(toNode: string, resetOnTeleport = true): void {
    this.#steer(toNode).ask({ goal: toNode, rewindsOnJump: resetOnTeleport, stops: false });
  }

  /** Jumps to a state. */
  start(node: string, reset = true): void {
    this.#steer(node).askToStart(node, reset);
  }

  /** Takes the next transition without waiting for the state's end or for a fade. */
  next(): void {
    this.#steer().ask({ skips: true });
  }

  stop(): void {
    this.#steer().ask({ stops: true });
  }

  isPlaying(): boolean {
    return this.#state().isPlaying;
  }

  getCurrentNode(): string {
    return this.#state().front.name;
  }

  getCurrentPlayPosition(): number {
    return this.#state().front.timing.position;
  }

  getCurrentLength(): number {
    return this.#state().front.timing.length;
  }

  getFadingFromNode(): string {
    return this.#state().back.name;
  }

  getFadingFromPlayPosition(): number {
    return this.#state().back.timing.position;
  }

  getFadingFromLength(): number {
    return this.#state().back.timing.length;
  }

  getFadingPosition(): number {
    return this.#state().fade.position;
  }

  getFadingLength(): number {
    return this.#state().fade.length;
  }

  getTravelPath(): string[] {
    return [...this.#state().route];
  }

  /** @internal */
  override get signalNames(): readonly (keyof PlaybackSignals)[] {
    return ['state_started', 'state_finished'];
  }

  #state(): MachineState {
    const { index } = this.#tree.machine(this.#path);
    return this.#tree.machineStates[index];
  }

  #steer(address?: string): MachineState {
    const machine = this.#tree.machine(this.#path);
    if (machine.isGrouped) fail(`"${this.#path}" is a group. Steer it through the playback of its parent.`);
    if (address !== undefined && !machine.graph.states.has(address)) {
      if (!resolveAddress(machine, `${address}`)) throw new UnknownNameError('state', address, allAddresses(machine));
      if (/\/(Start|End)$/.test(address)) fail(`A group's Start and End are no destinations: "${address}".`);
    }
    return this.#tree.machineStates[machine.index];
  }
}
