import type { GraphNode } from './graph-node.ts';
import type { Timing } from './timing.ts';

/** Another way than Godot's for a state machine or a Transition to fade: `interruptibleFades` or `inertialFades`. */
export interface Crossfade {
  readonly name: string;
  /** @internal */
  compile(node: GraphNode, children: readonly GraphNode[]): Fader;
}

export interface Fader {
  /**
   * A switch begins. `reached` is how far the fade that it cuts short has come, or 1.
   * Returns the seconds for which the old child goes on playing.
   */
  begin(from: GraphNode, to: GraphNode, seconds: number, reached: number): number;
  /** Runs before the current child plays. */
  beforePlay?(): void;
  /** Where a switch may cut a fade short: everything that was showing when it did. */
  readonly outgoing?: OutgoingMix;
}

export interface OutgoingMix {
  /** Such a child is not rewound when it is switched back to. */
  has(child: GraphNode): boolean;
  /** Adds the incoming child's share of the mix to the weight that it has been asked for. */
  weigh(incoming: GraphNode): void;
  /** Stands for `from.run()`, and spreads its weight over the mix. */
  run(from: GraphNode, incoming: GraphNode): Timing;
}
