import { isZero } from '../values/approx.ts';
import { toValue, type ValueInput } from '../values/value.ts';
import type { Clock } from './clock.ts';
import { EasedTweener } from './eased-tweener.ts';

/** What `tweenProperty` makes. Unless told otherwise, it starts from the value that it finds when its turn comes. */
export class PropertyTweener extends EasedTweener {
  #hasFixedStart = false;
  #isRelative = false;
  /** Set while the start is still to be read, at the end of the delay. */
  #awaitsStart = false;

  from(value: ValueInput): this {
    this.interpolation.startAt(toValue(value));
    return this.fromCurrent();
  }

  /** Starts from the value that the property had when `tweenProperty` was called. */
  fromCurrent(): this {
    this.#hasFixedStart = true;
    return this.edited();
  }

  /** Takes the final value as a change, and adds it to the start. */
  asRelative(): this {
    this.#isRelative = true;
    return this.edited();
  }

  /** The function is given the eased fraction, from 0 to 1, and returns the one to use. */
  setCustomInterpolator(interpolator: (fraction: number) => number): this {
    this.interpolator = interpolator;
    return this.edited();
  }

  /** @internal */
  override begin(clock: Clock): void {
    super.begin(clock);
    if (this.hasLostTarget()) return;
    this.target.locate?.();
    this.#awaitsStart = !this.#hasFixedStart && !isZero(this.delay);
    if (!this.#hasFixedStart && !this.#awaitsStart) this.interpolation.startAtPresent(this.target);
    // As in Godot, a delayed change is added to the last start that was read, and not to the one that is awaited.
    if (this.#isRelative) this.interpolation.endRelatively();
  }

  /** @internal */
  override notifyWatchers(): void {
    this.target.notifyWatchers?.();
  }

  /** @internal */
  protected override hasLostTarget(): boolean {
    return this.target.isGone;
  }

  /** @internal */
  protected override act(clock: Clock): void {
    if (this.#awaitsStart) this.interpolation.startAtPresent(this.target);
    this.#awaitsStart = false;
    super.act(clock);
  }
}
