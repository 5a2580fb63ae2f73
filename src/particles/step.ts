import type { EmitterDescription } from './description.ts';
import type { Pool } from './pool.ts';

/** What the parts of one step of a simulation work on. */
export interface ParticleStep {
  readonly description: EmitterDescription;
  readonly pool: Pool;
  /** The emitter's transform in the space that the particles live in. */
  readonly frame: Float64Array;
  /** Its velocity on the canvas. */
  readonly emitterVelocity: Float64Array;
  /** The seconds that have been simulated since the emitter started. */
  readonly clock: number;
}
