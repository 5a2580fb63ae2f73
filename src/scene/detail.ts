import type { Archive } from '../base/archive.ts';
import { fail } from '../base/errors.ts';
import { definedOf } from '../base/settings.ts';
import type { Scene } from './scene.ts';

const NAMES = ['frames', 'owed'];
const [FRAMES, OWED] = [0, 1];

let created = 0;

function checkInterval(name: string, interval: number): number {
  if (!Number.isInteger(interval) || interval < 1) fail(`${name} must be a whole number from 1, not ${interval}.`);
  return interval;
}

/**
 * Makes a far or hidden character cheaper. Each scene needs one of its own, and they take turns so that a crowd does
 * not all work on the same frame.
 *
 *     scene.detail = new LevelOfDetail({ poseInterval: 4 });
 */
export class LevelOfDetail {
  /** @internal Whether the update that is due writes the pose. */
  poses = true;
  /** @internal Whether this frame has an update, and all the seconds that it is owed. */
  isDue = true;
  /** @internal It starts as no number, so V8 keeps it boxed, and does not box it anew for each node that it is passed to. */
  delta!: number;
  #updateInterval = 1;
  #poseInterval = 1;
  readonly #counts = Float64Array.of(created++, 0);

  constructor(settings: { updateInterval?: number; poseInterval?: number } = {}) {
    Object.assign(this, definedOf(settings));
  }

  /** The scene advances once in so many frames, by all their time. Its events and transitions wait for that. */
  get updateInterval(): number {
    return this.#updateInterval;
  }

  set updateInterval(frames: number) {
    this.#updateInterval = checkInterval('updateInterval', frames);
  }

  /** Values are blended and written once in so many updates, or for `Infinity` never. Time, events and root motion go on. */
  get poseInterval(): number {
    return this.#poseInterval;
  }

  set poseInterval(updates: number) {
    this.#poseInterval = updates === Infinity ? updates : checkInterval('poseInterval', updates);
  }

  /** @internal */
  take(delta: number, { mixers }: Scene): void {
    const counts = this.#counts;
    counts[OWED] += delta;
    this.isDue = ++counts[FRAMES] % this.#updateInterval === 0;
    if (!this.isDue) {
      // The game would apply the last update's root motion again.
      for (let i = 0; i < mixers.length; i++) if (mixers[i].phase()) mixers[i].blender.rootMotion?.clear(false);
      return;
    }
    if (this.delta !== counts[OWED]) this.delta = counts[OWED];
    counts[OWED] = 0;
    this.poses = counts[FRAMES] % (this.#updateInterval * this.#poseInterval) === 0;
  }

  /** @internal */
  serialize(archive: Archive): void {
    archive.numbers(NAMES, this.#counts);
  }
}
