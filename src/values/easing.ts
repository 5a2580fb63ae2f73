import { clamp } from './approx.ts';
import { TAU } from './wrap.ts';

/** Applies a key's easing in place: above 1 eases in, between 0 and 1 eases out, and below 0 does both. */
export function ease(amount: { fraction: number; readonly curve: number }): void {
  const x = clamp(amount.fraction, 0, 1);
  const { curve } = amount;
  if (curve > 0) amount.fraction = Math.fround(curve < 1 ? 1 - (1 - x) ** (1 / curve) : x ** curve);
  else amount.fraction = Math.fround(x < 0.5 ? (x * 2) ** -curve / 2 : 1 - (2 - x * 2) ** -curve / 2);
}

/** The constants of Godot's Tween, which shape a capture. */
export const Tween = {
  TRANS_LINEAR: 0,
  TRANS_SINE: 1,
  TRANS_QUINT: 2,
  TRANS_QUART: 3,
  TRANS_QUAD: 4,
  TRANS_EXPO: 5,
  TRANS_ELASTIC: 6,
  TRANS_CUBIC: 7,
  TRANS_CIRC: 8,
  TRANS_BOUNCE: 9,
  TRANS_BACK: 10,
  TRANS_SPRING: 11,
  EASE_IN: 0,
  EASE_OUT: 1,
  EASE_IN_OUT: 2,
  EASE_OUT_IN: 3,
} as const;

const EXPO = 5;

/** Eases in. `paired` is set for the halves of an in-out curve, which some transitions shape differently. */
type EaseIn = (x: number, paired: boolean) => number;

function bounceOut(x: number): number {
  const t = x * 2.75;
  if (t < 2) return t < 1 ? t * t : (t - 1.5) ** 2 + 0.75;
  return t < 2.5 ? (t - 2.25) ** 2 + 0.9375 : (t - 2.625) ** 2 + 0.984375;
}

function springOut(x: number): number {
  return (Math.sin(x * Math.PI * (0.2 + 2.5 * x ** 3)) * (1 - x) ** 2.2 + x) * (2.2 - 1.2 * x);
}

// In the order of Tween's TRANS_ constants.
const EASE_IN: readonly EaseIn[] = [
  (x) => x,
  (x) => 1 - Math.cos((x * Math.PI) / 2),
  (x) => x ** 5,
  (x) => x ** 4,
  (x) => x ** 2,
  (x) => x && 2 ** (10 * x - 10) - 0.001,
  (x, paired) => x && 2 ** (10 * x - 10) * Math.cos(((x - 1) * TAU) / (paired ? 0.45 : 0.3)),
  (x) => x ** 3,
  (x) => 1 - Math.sqrt(1 - x * x),
  (x) => 1 - bounceOut(1 - x),
  (x, paired) => x * x * (x + (paired ? 2.5949095 : 1.70158) * (x - 1)),
  (x) => 1 - springOut(1 - x),
];

/** Robert Penner's easing curves as Godot's Tween has them, from 0 to 1. */
export function tween(x: number, transition: number, easing: number): number {
  const paired = easing === 2;
  const easeIn = (t: number): number => EASE_IN[transition](t, paired);
  const easeOut = (t: number): number => {
    if (transition !== EXPO || t === 1) return 1 - easeIn(1 - t);
    // The exponential curve is nudged to meet its ends, and differently on the way out.
    return paired ? 1.0005 * (2 - 2 ** (-10 * t)) - 1 : 1.001 * (1 - 2 ** (-10 * t));
  };
  if (easing < 2) return easing ? easeOut(x) : easeIn(x);
  return x < 0.5 ? (paired ? easeIn : easeOut)(x * 2) / 2 : 0.5 + (paired ? easeOut : easeIn)(x * 2 - 1) / 2;
}
