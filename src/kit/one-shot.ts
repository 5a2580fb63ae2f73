import { isBelow } from '../values/approx.ts';
import { type LayerOptions, layered } from './layered.ts';
import { type Layers, type WeightMap, withParts } from './mix.ts';
import { checkSeconds, progress } from './seconds.ts';

export interface OneShotOptions extends LayerOptions {
  /** The clip's seconds. The fade out ends there. */
  readonly length: number;
  /** In seconds. Both are 0 by default. */
  readonly fadeIn?: number;
  readonly fadeOut?: number;
}

/**
 * One clip, faded in over whatever plays beneath it and out again at its end.
 *
 *     1      ________
 *           /        \
 *     0 ___/          \___
 *          |-- length -|
 */
export class OneShot {
  readonly clip: string;
  readonly #options: OneShotOptions;
  #layer: Layers = {};
  #time = 0;
  #end = 0;
  /** The amount at which the shot was fired: above 0 if it was still playing then. */
  #firedAt = 0;
  /** For a shot that is cut short: the amount that it falls from, and over how many seconds. */
  #cut: readonly [amount: number, seconds: number] | undefined;

  constructor(clip: string, options: OneShotOptions) {
    checkSeconds(`The length of "${clip}"`, options.length);
    checkSeconds('fadeIn', options.fadeIn ?? 0);
    checkSeconds('fadeOut', options.fadeOut ?? 0);
    this.clip = clip;
    this.#options = options;
  }

  get active(): boolean {
    return isBelow(this.#time, this.#end);
  }

  /** The seconds since it was fired, while it is active. */
  get time(): number {
    return this.#time;
  }

  /** How much of the mix is the shot's, from 0 to 1. */
  get amount(): number {
    if (!this.active) return 0;
    const { fadeIn = 0, fadeOut = 0 } = this.#options;
    const left = this.#end - this.#time;
    if (this.#cut) return this.#cut[0] * progress(left, this.#cut[1]);
    const rising = this.#firedAt + (1 - this.#firedAt) * progress(this.#time, fadeIn);
    return Math.min(rising, progress(left, Math.min(fadeOut, this.#end)));
  }

  /** Fires it. If it is active, the clip starts again and the amount goes on from where it is. */
  request(): void {
    const { clip } = this;
    this.#firedAt = this.amount;
    this.#time = 0;
    this.#end = this.#options.length;
    this.#cut = undefined;
    this.#layer = withParts({ [clip]: 1 }, new Map([[clip, [{ weight: 1, masks: [], started: new WeakSet() }]]]));
  }

  /** Ends it early, over these seconds or by the clip's end, whichever is sooner. */
  fadeOut(seconds: number = this.#options.fadeOut ?? 0): void {
    checkSeconds('fadeOut', seconds);
    if (!this.active || this.#time + seconds >= this.#end) return;
    this.#cut = [this.amount, seconds];
    this.#end = this.#time + seconds;
  }

  /** Ends it as quickly as it can without a jump: over the shorter of its two fades, leaving out one of 0. */
  abort(): void {
    const { fadeIn = 0, fadeOut = 0 } = this.#options;
    this.fadeOut(Math.min(fadeIn || fadeOut, fadeOut || fadeIn));
  }

  update(delta: number): void {
    checkSeconds('The time step', delta);
    this.#time = Math.min(this.#time + delta, this.#end);
  }

  /** `base` with the shot over it. */
  mix(base: Layers): WeightMap {
    return this.active ? layered(base, this.#layer, this.amount, this.#options) : base;
  }
}
