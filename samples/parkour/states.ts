import data from './states.json' with { type: 'json' };

export type StateName = keyof typeof data;

export interface State {
  /** Several are played one after another. */
  readonly clips: readonly string[];
  /** Whether it plays through and ends, instead of looping. */
  readonly once?: boolean;
  /** In seconds. */
  readonly fadeIn: number;
  /** The states that may follow it. */
  readonly next: readonly string[];
}

export const STATES: Readonly<Record<StateName, State>> = data;
