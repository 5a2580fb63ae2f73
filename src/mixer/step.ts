import { DueKeys } from './due-keys.ts';
import { WeightedClips } from './weighted-clips.ts';

/** What a step does besides keeping time. `values` is silent, and `time` fires keys but blends nothing. */
export type StepOutput = 'all' | 'values' | 'time';

/** The scratch of one step. A listener may advance another mixer in mid-step, so there is one for each depth. */
export class Step {
  declare readonly depth: number;
  readonly clips: WeightedClips = new WeightedClips();
  readonly dueKeys: DueKeys = new DueKeys();
  delta = 0.5;
  /** How far a capture moves on, which a player's speed scales. */
  captureDelta = 0.5;
  /** Whether methods and sounds stay silent. */
  updateOnly = false;
  /** Whether values are blended and written. */
  poses = true;

  constructor(depth: number) {
    this.depth = depth;
  }
}
