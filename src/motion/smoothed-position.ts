import { checkFinite, fail } from '../base/errors.ts';

/**
 * A point that trails another on a critically damped spring: what a camera should follow, when the body moves in fits
 * and jumps. A moving target is taken to have gone straight through each step, so the frame rate hardly matters.
 *
 *     const focus = new SmoothedPosition(body.position);
 *     camera.lookAt(...focus.follow(body.position, dt));
 */
export class SmoothedPosition {
  /** It is updated in place. */
  readonly position: number[];
  readonly #velocity: Float64Array;
  readonly #target: Float64Array;
  readonly #lags: Float64Array;

  /** `lag` is how many seconds it stays behind a steady target: one number, or one for each axis. */
  constructor(start: ArrayLike<number>, { lag = 0.2 }: { lag?: number | readonly number[] } = {}) {
    this.position = Array.from(start);
    this.#velocity = new Float64Array(start.length);
    this.#target = new Float64Array(start.length);
    this.#lags = Float64Array.from(this.position, (_, i) => (typeof lag === 'number' ? lag : lag[i]));
    if (!this.#lags.every((one) => one >= 0 && one < Infinity)) fail(`A lag must be 0 or more seconds, not ${lag}.`);
    this.reset(start);
  }

  /** Jumps to a position, as after a respawn. */
  reset(position: ArrayLike<number>): void {
    this.#check(position);
    this.#velocity.fill(0);
    for (let i = 0; i < position.length; i++) this.position[i] = this.#target[i] = position[i];
  }

  follow(target: ArrayLike<number>, delta: number): readonly number[] {
    if (!(delta >= 0 && delta < Infinity)) fail(`The time step must be 0 or more seconds, not ${delta}.`);
    this.#check(target);
    const { position } = this;
    for (let i = 0; i < position.length && delta > 0; i++) {
      const lag = this.#lags[i];
      const pace = (target[i] - this.#target[i]) / delta;
      // Measured from where it would settle behind the target, the spring's equation has an exact solution.
      const offset = position[i] - (this.#target[i] - pace * lag);
      const stiffness = lag > 0 ? 2 / lag : 0;
      const decay = lag > 0 ? Math.exp(-stiffness * delta) : 0;
      const drift = this.#velocity[i] - pace + stiffness * offset;
      position[i] = target[i] - pace * lag + (offset + drift * delta) * decay;
      this.#velocity[i] = pace + (drift - stiffness * (offset + drift * delta)) * decay;
      this.#target[i] = target[i];
    }
    return position;
  }

  #check(position: ArrayLike<number>): void {
    const { length } = this.position;
    if (position.length !== length) fail(`The position needs ${length} numbers, not ${position.length}.`);
    for (let i = 0; i < length; i++) if (!Number.isFinite(position[i])) checkFinite('A coordinate', position[i]);
  }
}
