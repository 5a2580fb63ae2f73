import type { MixerSignals } from '../mixer/signals.ts';
import { WeightedClips } from '../mixer/weighted-clips.ts';
import type { MachineState } from './state-machine/machine-state.ts';

export type StateSignal = 'state_started' | 'state_finished';

/** A plain array of doubles is quicker to make and to index than a typed one. The fraction has V8 store it as that. */
export function createState(initial: readonly number[]): number[] {
  return [0.5, ...initial].slice(1);
}

/** What a graph needs of the character that it is being evaluated for. */
export interface Character {
  /** The values of the graph's slots. */
  readonly state: number[];
  /** One for each of the graph's state machines. */
  readonly machineStates: readonly MachineState[];
  /** What advance expressions run on, or `undefined` if their base node is missing. */
  expressionSelf(): unknown;
  /** A number from 0 up to 1, from the character's own sequence. */
  random(): number;
  /** Emits a signal of the tree's at the end of the frame. */
  announce<Signal extends keyof MixerSignals>(signal: Signal, ...args: MixerSignals[Signal]): void;
  /** Emits a signal of a state machine's at once. */
  announceState(playback: string, signal: StateSignal, state: string): void;
  /** Holds an error of the game's own until the advance is whole. */
  postpone(error: unknown): void;
  /** Asks that the jump of a switch with no fade be smoothed over so many seconds. */
  cut(seconds: number): void;
}

/** Stands in between passes, so that a graph does not keep the last scene that played it alive. */
export const NOBODY = {} as Character;

/** One pass over a graph, for one character. It is scratch: each graph has one, and uses it again. */
export class Evaluation {
  character: Character = NOBODY;
  state: number[] = createState([0]);
  /**
   * Where nodes write their slots: `state`, or `discarded` while looking ahead. Godot switches only on entering a node, so
   * what a parent writes straight after a child has looked ahead is lost too.
   */
  out: number[] = this.state;
  discarded: number[] = this.state;
  machineStates: readonly MachineState[] = [];
  clips: WeightedClips = new WeightedClips();
  /** Cleared by a node that cannot play. The step is then not blended. */
  isValid = true;
  isRunning = false;
  /** Lets tests check that the short paths give what the full ones do. */
  skipsShortPaths = false;
}
