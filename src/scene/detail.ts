import { fail } from '../base/errors.ts';
import type { Tape } from '../base/tape.ts';

const NAMES = ['frames', 'updates', 'owed'];
const [FRAMES, UPDATES, OWED] = [0, 1, 2];

let created = 0;

function checkInterval(name: string, interval: number): number {
  return interval >= 1 && Math.floor(interval) === interval ? interval : fail(`${name} must be a whole number from 1.`);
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
  #updateInterval = 1;
  #poseInterval = 1;
  readonly #counts = Float64Array.of(created, created++, 0);

  constructor(settings: { updateInterval?: number; poseInterval?: number } = {}) {
    Object.assign(this, settings);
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
    this.#poseInterval = checkInterval('poseInterval', updates);
  }

  /** @internal Takes a frame's time. If an update is due, it returns true and leaves all the time owed in `frame`. */
  take(frame: { delta: number }): boolean {
    const counts = this.#counts;
    counts[OWED] += frame.delta;
    if (++counts[FRAMES] % this.#updateInterval !== 0) return false;
    frame.delta = counts[OWED];
    counts[OWED] = 0;
    this.poses = ++counts[UPDATES] % this.#poseInterval === 0;
    return true;
  }

  /** @internal */
  transfer(tape: Tape): void {
    tape.numbers(NAMES, this.#counts);
  }
}
