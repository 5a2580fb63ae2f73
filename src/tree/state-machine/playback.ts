import { Emitter } from '../../base/emitter.ts';
import { fail, UnknownNameError } from '../../base/errors.ts';
import type { AnimationTree } from '../tree.ts';
import type { Machine } from './machine.ts';
import type { Progress } from './progress.ts';
import { resolve } from './requests.ts';

export interface PlaybackSignals {
  state_started: [state: string];
  /** The state has faded out. */
  state_finished: [state: string];
}

function addresses({ chart }: Machine): string[] {
  return [...chart.states.values()].flatMap(({ name, group }) => [
    name,
    ...(group ? addresses(group).map((inner) => `${name}/${inner}`) : []),
  ]);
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
    this.#steer(toNode).requestTravel(toNode, resetOnTeleport);
  }

  /** Jumps to a state. */
  start(node: string, reset = true): void {
    this.#steer(node).requestStart(node, reset);
  }

  /** Takes the next transition without waiting for the state's end or for a fade. */
  next(): void {
    this.#steer().requestNext();
  }

  stop(): void {
    this.#steer().requestStop();
  }

  isPlaying(): boolean {
    return this.#progress().isPlaying;
  }

  getCurrentNode(): string {
    return this.#progress().current;
  }

  getCurrentPlayPosition(): number {
    return this.#progress().timing.position;
  }

  getCurrentLength(): number {
    return this.#progress().timing.length;
  }

  getFadingFromNode(): string {
    return this.#progress().fadingFrom;
  }

  getFadingFromPlayPosition(): number {
    return this.#progress().fadingTiming.position;
  }

  getFadingFromLength(): number {
    return this.#progress().fadingTiming.length;
  }

  getFadingPosition(): number {
    return this.#progress().fadePosition;
  }

  getFadingLength(): number {
    return this.#progress().fadeTime;
  }

  getTravelPath(): string[] {
    return [...this.#progress().path];
  }

  /** @internal */
  override get signalNames(): readonly (keyof PlaybackSignals)[] {
    return ['state_started', 'state_finished'];
  }

  #progress(): Progress {
    const { index } = this.#tree.machine(this.#path);
    return this.#tree.progress[index];
  }

  #steer(address?: string): Progress {
    const machine = this.#tree.machine(this.#path);
    if (machine.isGrouped) fail(`"${this.#path}" is a group. Steer it through the playback of its parent.`);
    if (address !== undefined && !machine.chart.states.has(address)) {
      if (!resolve(machine, `${address}`)) throw new UnknownNameError('state', address, addresses(machine));
      if (/\/(Start|End)$/.test(address)) fail(`A group's Start and End are no destinations: "${address}".`);
    }
    return this.#tree.progress[machine.index];
  }
}
