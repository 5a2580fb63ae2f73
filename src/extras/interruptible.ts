import type { Crossfade, Fader, OutgoingMix } from '../tree/crossfade.ts';
import type { GraphNode } from '../tree/graph-node.ts';
import { NO_TIME, type Timing } from '../tree/timing.ts';
import { LEAST_WEIGHT } from '../values/approx.ts';

/**
 * Whatever is showing when a switch begins goes on playing, and fades out together:
 *
 *     A → B at 40%     A 0.6   B 0.4
 *     then → C at 50%  A 0.3   B 0.2   C 0.5
 */
class Mix implements Fader, OutgoingMix {
  readonly outgoing: OutgoingMix = this;
  readonly #node: GraphNode;
  readonly #children: readonly GraphNode[];
  /** The slot of the first child's share. The others follow it. */
  readonly #first: number;

  constructor(node: GraphNode, children: readonly GraphNode[]) {
    this.#node = node;
    this.#children = children;
    this.#first = children.map((_, i) => node.declare(`outgoing/${children[i].name}${i}`, 0, 'read'))[0];
  }

  begin(from: GraphNode, _to: GraphNode, seconds: number, reached: number): number {
    const { state } = this.#node.walk;
    for (const [i, child] of this.#children.entries()) {
      const share = state[this.#first + i] * (1 - reached) + (child === from ? reached : 0);
      state[this.#first + i] = share >= LEAST_WEIGHT || child === from ? share : 0;
    }
    return seconds;
  }

  has(child: GraphNode): boolean {
    return this.#node.walk.state[this.#slot(child)] > 0;
  }

  weigh(incoming: GraphNode): void {
    incoming.weight += (1 - incoming.weight) * this.#node.walk.state[this.#slot(incoming)];
  }

  run(from: GraphNode, incoming: GraphNode): Timing {
    const node = this.#node;
    const children = this.#children;
    const { weight } = from;
    let timing = NO_TIME;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      const share = node.walk.state[this.#first + i];
      if (child !== from && (child === incoming || share === 0)) continue;
      (child === from ? child : node.ask(child)).weight = weight * share;
      if (child === from) timing = child.run();
      else child.run();
    }
    return timing;
  }

  #slot(child: GraphNode): number {
    return this.#first + this.#children.indexOf(child);
  }
}

/**
 * Lets a transition start in the middle of another, and go on from the present mix. Godot's state machine makes it wait,
 * and its Transition node jumps.
 *
 *     machine.crossfade = interruptibleFades();
 */
export function interruptibleFades(): Crossfade {
  return { name: 'interruptible', compile: (node, children) => new Mix(node, children) };
}
