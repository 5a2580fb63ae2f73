import type { Machine } from './machine.ts';
import type { State } from './state-graph.ts';

/**
 * Every change of state is planned as a list of these, and then carried out by switcher.ts. An order is for the machine
 * that is taking its step, unless it names one of that machine's groups.
 */
export type Order = { readonly machine?: Machine } & (
  | { readonly kind: 'follow'; readonly route: readonly string[] }
  /** A group jumps there when its own step comes. */
  | { readonly kind: 'startLater'; readonly state: string; readonly rewinds: boolean }
  /** `show` makes a state the front one, and `restart` also sets the machine playing. `finish` empties the back. */
  | { readonly kind: 'show' | 'restart' | 'finish'; readonly state: string }
  /** Says whether the front state has yet to go back to its top, and whether it has been jumped to. */
  | { readonly kind: 'owe'; readonly rewinds: boolean; readonly hasJumped: boolean }
  /** Takes one transition of the route, and starts its fade. The front state stays on at the back for that long. */
  | { readonly kind: 'fade'; readonly length: number; readonly curve: string }
  /** The back takes over the front's timing, and any rewind that it owes. */
  | { readonly kind: 'handOver'; readonly rewinds: boolean }
  /** Puts a state at a time, at no weight. The sounds that lie there are heard. */
  | { readonly kind: 'cue'; readonly state: State; readonly time: number }
  /** Learns the timing that the front state will have, so that a transition at its end can be judged before it plays. */
  | { readonly kind: 'preview'; readonly state: State; readonly rewinds: boolean }
);

/** An order that is part of a plan only on some condition. */
export function when(condition: unknown, ...orders: Order[]): Order[] {
  return condition ? orders : [];
}
