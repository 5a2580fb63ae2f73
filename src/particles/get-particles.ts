import { fail } from '../base/errors.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { INSTANCE_COLOR, INSTANCE_CUSTOM, INSTANCE_SIZE } from './appearance.ts';
import { emitterOf } from './node-classes.ts';

export interface Particle {
  /** A Transform2D in the emitter's own space. Its last two numbers are the particle's centre. */
  transform: number[];
  color: number[];
  /** What a shader finds in `INSTANCE_CUSTOM`. The second number is its age in lifetimes, the third its place in a flipbook. */
  custom: number[];
}

/** An emitter's living particles, from the back to the front, for a game that draws or tests them itself. */
export function getParticles(node: SceneNode): Particle[] {
  const emitter = emitterOf(node) ?? fail(`"${node.path}" is no 2D emitter, or its scene does not use \`particles\`.`);
  const instances = new Float32Array(emitter.simulation.pool.size * INSTANCE_SIZE);
  return Array.from({ length: emitter.portray(instances) }, (_, i) => {
    const part = (start: number, end: number): number[] => [
      ...instances.subarray(i * INSTANCE_SIZE + start, i * INSTANCE_SIZE + end),
    ];
    return {
      transform: part(0, INSTANCE_COLOR),
      color: part(INSTANCE_COLOR, INSTANCE_CUSTOM),
      custom: part(INSTANCE_CUSTOM, INSTANCE_SIZE),
    };
  });
}
