import type { Crossfade } from '../tree/crossfade.ts';
import { type GraphNode, IDLE } from '../tree/graph-node.ts';
import { Cuts } from './inertia.ts';

/** A Transition's children go by the names of its inputs, and a machine's by their own. */
function nameOf(child: GraphNode, parent: GraphNode): string {
  return parent.graph.descriptions.get(parent)?.inputNames[parent.inputs.indexOf(child)] ?? child.name;
}

/**
 * Drops the old state at once, and lets the difference in value and in velocity die away over the fade's time. Only one
 * state plays, and any transition can be interrupted. `only` picks transitions by the names of their states or inputs.
 *
 *     machine.crossfade = inertialFades((from) => from === 'Fall');
 */
export function inertialFades(only?: (from: string, to: string) => boolean): Crossfade {
  return {
    name: 'inertial',
    compile(node) {
      const cuts = new Cuts(node);
      return {
        begin(from, to, seconds) {
          // Start and End have no pose, and a parent may still be fading out the state that leads to End.
          if (from.processor === IDLE || to.processor === IDLE) return seconds;
          if (only && !only(nameOf(from, node), nameOf(to, node))) return seconds;
          cuts.request(seconds);
          return 0;
        },
        beforePlay: () => cuts.flush(),
      };
    },
  };
}
