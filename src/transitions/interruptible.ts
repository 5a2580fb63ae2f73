import type { Crossfade, Fader, OutgoingMix } from '../tree/crossfade.ts';
import type { GraphNode } from '../tree/graph-node.ts';
import { Machine } from '../tree/state-machine/machine.ts';
import { END } from '../tree/state-machine/state-graph.ts';
import { NO_TIME, type Timing } from '../tree/timing.ts';
import { atLeastCounting, isWeightless } from '../values/approx.ts';
import { Cuts } from './inertia.ts';

interface FadingChild {
  readonly node: GraphNode;
  /** The slots of its share of the mix, and of whether it was looping when it last played there. */
  readonly share: number;
  readonly loops: number;
  /** A group's parent starts it afresh at any `travel`, and so it cannot play on in the mix. */
  readonly isGroup: boolean;
  /** A machine shows nothing once it has ended, and so it cannot be kept there past its own fade. */
  readonly canEnd: boolean;
}

/**
 * Whatever is showing when a switch begins goes on playing, and fades out together:
 *
 *     A → B at 40%     A 0.6   B 0.4
 *     then → C at 50%  A 0.3   B 0.2   C 0.5
 *
 * Where a child cannot go on playing, the whole mix is dropped and inertia hides the jump.
 */
class Mix implements Fader, OutgoingMix {
  readonly outgoing: OutgoingMix = this;
  readonly #node: GraphNode;
  readonly #children: readonly GraphNode[];
  readonly #members: readonly FadingChild[];
  readonly #cuts: Cuts;

  constructor(node: GraphNode, children: readonly GraphNode[]) {
    this.#node = node;
    this.#children = children;
    this.#cuts = new Cuts(node);
    this.#members = children.map((child) => {
      const machine = child.processor instanceof Machine ? child.processor : undefined;
      return {
        node: child,
        share: node.declare(`outgoing/${child.name}/share`, 0, 'read'),
        loops: node.declare(`outgoing/${child.name}/loops`, false, 'read'),
        isGroup: !!machine?.isGrouped,
        canEnd: !!machine?.graph.links.some(({ to }) => to.name === END),
      };
    });
  }

  begin(from: GraphNode, to: GraphNode, seconds: number, reached: number): number {
    const { state } = this.#node.evaluation;
    let mustCut = false;
    for (const { node, share, loops, isGroup, canEnd } of this.#members) {
      const kept = state[share] * (1 - reached);
      state[share] = node === from ? atLeastCounting(kept + reached) : isWeightless(kept) ? 0 : kept;
      // A loop that is switched back to carries on, but an attack has to start again.
      const restarts = node === to && !state[loops];
      mustCut ||= state[share] !== 0 && (isGroup || restarts || (canEnd && reached !== 1));
    }
    if (!mustCut) return seconds;
    for (const { share } of this.#members) state[share] = 0;
    this.#cuts.request(seconds);
    return 0;
  }

  beforePlay(): void {
    this.#cuts.flush();
  }

  has(child: GraphNode): boolean {
    return this.#node.evaluation.state[this.#member(child).share] !== 0;
  }

  weigh(incoming: GraphNode): void {
    incoming.weight += (1 - incoming.weight) * this.#node.evaluation.state[this.#member(incoming).share];
  }

  run(from: GraphNode, incoming: GraphNode): Timing {
    const members = this.#members;
    const { evaluation } = this.#node;
    const { weight } = from;
    // A fade that was under way when the mix was switched on has no shares yet.
    if (!this.has(from)) evaluation.state[this.#member(from).share] = 1;
    let timing = NO_TIME;
    for (let i = 0; i < members.length; i++) {
      const { node, share, loops } = members[i];
      if (node !== from && (node === incoming || evaluation.state[share] === 0)) continue;
      (node === from ? node : this.#node.ask(node)).weight = weight * evaluation.state[share];
      const own = node.run();
      evaluation.out[loops] = Number(own.loops);
      if (node === from) timing = own;
    }
    return timing;
  }

  #member(child: GraphNode): FadingChild {
    return this.#members[this.#children.indexOf(child)];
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
