import type { Dispatcher } from '../base/dispatcher.ts';
import { fail } from '../base/errors.ts';
import { EASE_COUNT, Easing, TRANSITION_COUNT } from '../values/easing.ts';
import type { Clock } from './clock.ts';
import type { Glide } from './glide.ts';
import type { Interpolation } from './interpolation.ts';
import type { TweenTarget } from './target.ts';
import { DelayedTweener } from './tweener.ts';

const f32 = Math.fround;

function checkConstant(prefix: string, value: number, count: number): number {
  const isKnown = Number.isInteger(value) && value >= 0 && value < count;
  return isKnown ? value : fail(`${value} is not one of Tween's ${prefix} constants.`);
}

export const checkTransition = (transition: number): number => checkConstant('TRANS_', transition, TRANSITION_COUNT);
export const checkEase = (ease: number): number => checkConstant('EASE_', ease, EASE_COUNT);

/** Takes a value from a start to an end along a curve. This is what `tweenMethod` makes. */
export class EasedTweener extends DelayedTweener {
  /** @internal */
  protected readonly target: TweenTarget;
  /** @internal */
  protected readonly interpolation: Interpolation;
  /** @internal Reshapes the eased fraction. */
  protected interpolator: ((fraction: number) => number) | undefined = undefined;
  readonly #easing = new Easing();

  /** @internal */
  constructor(dispatcher: Dispatcher, duration: number, target: TweenTarget, interpolation: Interpolation) {
    super(dispatcher, duration);
    this.target = target;
    this.interpolation = interpolation;
  }

  setTrans(transition: number): this {
    this.#easing.transition = checkTransition(transition);
    return this.edited();
  }

  setEase(ease: number): this {
    this.#easing.ease = checkEase(ease);
    return this.edited();
  }

  /** @internal */
  override joinGlide(glide: Glide, clock: Clock): boolean {
    const line = this.interpolator ? undefined : this.interpolation.line;
    const stored = line && this.target.findStored?.(line.end.length);
    if (!line || !stored || this.hasLostTarget()) return false;
    // One that waits adds nothing to write, but the glide must still notice if its node is freed.
    return clock.inStep < this.delay ? glide.watch(stored) : glide.add(stored, this, this.#easing, line);
  }

  /** @internal */
  protected override act(clock: Clock): void {
    const easing = this.#easing;
    const time = clock.inStep - this.delay;
    const isOver = time >= this.duration;
    // Godot eases in 32 bits, which decides the frame on which a whole number steps.
    easing.fraction = isOver ? 1 : f32(f32(time) / f32(this.duration));
    if (!isOver) easing.apply();
    try {
      if (this.interpolator) easing.fraction = this.interpolator(easing.fraction);
      if (isOver && !this.interpolator) this.interpolation.writeEnd(this.target);
      else this.interpolation.write(this.target, easing);
    } catch (error) {
      this.dispatcher.postpone(error);
    }
    if (isOver) super.act(clock);
  }
}
