import type { AnimationMixer } from '../mixer/mixer.ts';
import type { Crossfade } from '../tree/crossfade.ts';
import { Inertia } from './inertia.ts';

const createInertia = (mixer: AnimationMixer): Inertia => new Inertia(mixer);

/**
 * Drops the old state at once, and lets the difference in value and in velocity die away over the fade's time. Only one
 * state plays, and any transition can be interrupted. `only` picks transitions by the names of their ends.
 *
 *     machine.crossfade = inertialFades((from) => from === 'Fall');
 */
export function inertialFades(only: (from: string, to: string) => boolean = () => true): Crossfade {
  return {
    name: 'inertial',
    compile(node) {
      const { walk, graph } = node;
      const pending = node.declare('inertia', 0, 'read');
      graph.extensions.add(createInertia);
      return {
        begin(from, to, seconds) {
          if (!only(from.name, to.name)) return seconds;
          walk.state[pending] = Math.max(walk.state[pending], seconds);
          return 0;
        },
        beforePlay() {
          if (walk.state[pending] > 0) walk.character.cut(walk.state[pending]);
          walk.state[pending] = 0;
        },
      };
    },
  };
}
