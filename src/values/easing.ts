import { clamp } from './approx.ts';
import { TAU } from './wrap.ts';

/** Applies a key's easing in place: above 1 eases in, between 0 and 1 eases out, and below 0 does both. */
export function ease(amount: { fraction: number; readonly curve: number }): void {
  const x = clamp(amount.fraction, 0, 1);
  const { curve } = amount;
  if (curve > 0) amount.fraction = Math.fround(curve < 1 ? 1 - (1 - x) ** (1 / curve) : x ** curve);
  else amount.fraction = Math.fround(x < 0.5 ? (x * 2) ** -curve / 2 : 1 - (2 - x * 2) ** -curve / 2);
}

// Godot's TransitionType: the family of a curve. They are not exported, since V8 would then look each up as it runs.
const TRANS_LINEAR = 0;
const TRANS_SINE = 1;
const TRANS_QUINT = 2;
const TRANS_QUART = 3;
const TRANS_QUAD = 4;
const TRANS_EXPO = 5;
const TRANS_ELASTIC = 6;
const TRANS_CUBIC = 7;
const TRANS_CIRC = 8;
const TRANS_BOUNCE = 9;
const TRANS_BACK = 10;
const TRANS_SPRING = 11;

// Godot's EaseType: at which end the curve is slow. The first, 0, eases in.
const EASE_OUT = 1;
const EASE_IN_OUT = 2;
const EASE_OUT_IN = 3;

export const TRANSITION_COUNT = 12;
export const EASE_COUNT = 4;

/** A fraction with the curve that shapes it. It is shaped in place, since V8 allocates to return a bare number. */
export class Easing {
  fraction = 0;
  transition: number = TRANS_LINEAR;
  ease: number = EASE_IN_OUT;

  /** Applies one of Robert Penner's curves, as Godot's Tween has them. All four eases are made of the one that eases in. */
  apply(): void {
    const { fraction, transition, ease } = this;
    if (transition === TRANS_LINEAR) return;
    const isPaired = ease === EASE_IN_OUT;
    const parts = isPaired || ease === EASE_OUT_IN ? 2 : 1;
    const part = parts === 2 && fraction >= 0.5 ? 1 : 0;
    const x = fraction * parts - part;
    const easesOut = (ease === EASE_OUT || ease === EASE_OUT_IN) !== (part === 1);
    this.fraction = easesOut ? 1 - x : x;
    this.#easeIn(isPaired);
    let y = easesOut ? 1 - this.fraction : this.fraction;
    // The exponential curve is nudged to meet its ends, and differently on the way out.
    if (transition === TRANS_EXPO && easesOut && x !== 1) {
      y = isPaired ? 1.0005 * (2 - Math.exp(-10 * Math.LN2 * x)) - 1 : 1.001 * (1 - Math.exp(-10 * Math.LN2 * x));
    }
    this.fraction = (part + y) / parts;
  }

  /** Two of the curves swing wider as a half of `EASE_IN_OUT`. */
  #easeIn(isPaired: boolean): void {
    const x = this.fraction;
    const rest = 1 - x;
    let y = x;
    switch (this.transition) {
      case TRANS_SINE:
        y = 1 - Math.cos((x * Math.PI) / 2);
        break;
      case TRANS_QUAD:
        y = x * x;
        break;
      case TRANS_CUBIC:
        y = x * x * x;
        break;
      case TRANS_QUART:
        y = x * x * x * x;
        break;
      case TRANS_QUINT:
        y = x * x * x * x * x;
        break;
      case TRANS_EXPO:
        y = x && Math.exp(-10 * Math.LN2 * rest) - 0.001;
        break;
      case TRANS_ELASTIC:
        y = x && Math.exp(-10 * Math.LN2 * rest) * Math.cos((rest * TAU) / (isPaired ? 0.45 : 0.3));
        break;
      case TRANS_CIRC:
        y = 1 - Math.sqrt(1 - x * x);
        break;
      case TRANS_BACK:
        y = x * x * (x - (isPaired ? 2.5949095 : 1.70158) * rest);
        break;
      case TRANS_BOUNCE: {
        // Seen from the end, it is a fall and three hops, each a parabola half as wide as the one before.
        const t = rest * 2.75;
        const halfWidth = t < 1 ? 1 : t < 2 ? 0.5 : t < 2.5 ? 0.25 : 0.125;
        const fromPeak = t - 3 * (1 - halfWidth);
        y = halfWidth * halfWidth - fromPeak * fromPeak;
        break;
      }
      case TRANS_SPRING:
        y =
          1 -
          (Math.sin(rest * Math.PI * (0.2 + 2.5 * rest * rest * rest)) * Math.exp(2.2 * Math.log(x)) + rest) *
            (1 + 1.2 * x);
    }
    this.fraction = y;
  }
}
