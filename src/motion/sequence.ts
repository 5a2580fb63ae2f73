import { fail } from '../base/errors.ts';
import { type Motion, type Motion3D, RootPlacement } from './placement.ts';
import type { RootMotionSampler } from './sampler.ts';

/** Short of a clip's end by so little that only a loop can tell, which would otherwise go back to its start. */
const ALMOST = 1 - 1e-12;

/**
 * Plays clips one after another, each once. Where their root curves do not meet, the body takes up the difference, so
 * that the pose does not jump.
 *
 *     const climb = new RootMotionSequence(motion, ['leap', 'hang', 'pull_up']);
 *     const { position } = climb.advance(dt);
 */
export class RootMotionSequence<Result extends Motion = Motion3D> {
  readonly #sampler: RootMotionSampler<Result>;
  readonly #clips: readonly string[];
  readonly #total = new RootPlacement();
  readonly #part = new RootPlacement();
  readonly #step: Result;
  #index = 0;
  #isFinished = false;

  constructor(sampler: RootMotionSampler<Result>, clips: readonly string[]) {
    if (clips.length === 0) fail('A sequence needs at least one clip.');
    for (const clip of clips) sampler.seek(clip, 0);
    this.#sampler = sampler;
    this.#clips = [...clips];
    this.#step = sampler.rootAt(clips[0], 0);
  }

  /** The clip that is playing, or the last one. */
  get clip(): string {
    return this.#clips[this.#index];
  }

  get isFinished(): boolean {
    return this.#isFinished;
  }

  /** As the sampler's own. The time that is left at a clip's end goes to the next. */
  advance(delta: number, out?: Result): Result {
    if (!(delta >= 0 && delta < Infinity)) fail(`A sequence's time step must be 0 or more seconds, not ${delta}.`);
    const sampler = this.#sampler;
    this.#total.clear();
    for (let left = delta; !this.#isFinished; ) {
      const { clip } = this;
      const room = sampler.cycleSeconds(clip) * ALMOST - sampler.timeOf(clip);
      this.#add(sampler.advance(clip, Math.min(left, room), this.#step));
      if (left < room) break;
      left -= room;
      this.#isFinished = this.#index === this.#clips.length - 1;
      if (this.#isFinished) break;
      this.#index++;
      this.#add(sampler.gap(clip, this.clip));
      sampler.seek(this.clip, 0);
    }
    return this.#total.toMotion(this.#step.position.length === 2, out) as Result;
  }

  #add({ position, rotation }: Motion): void {
    this.#total.append(this.#part.set(position, rotation));
  }
}
