/** The tags that move or colour each glyph by itself. */
import { clamp, modulo, pingPong } from '../../values/approx.ts';
import { ease } from '../../values/easing.ts';
import { TAU } from '../../values/wrap.ts';
import type { Tag } from './tag.ts';

export interface GlyphLook {
  /** The seconds since the text was set. */
  readonly time: number;
  /** The glyph's place in the control, and its character's in the text. */
  readonly x: number;
  readonly index: number;
  readonly shift: number[];
  readonly color: number[];
  /** The renderer lends this, since its library is of no use to a converter or a server. The hue is in degrees. */
  fromOkHsv(hsv: number[]): number[];
}

export type TextEffect = (look: GlyphLook) => void;

/** Along a line, a wave's phase grows by one radian in so many pixels. */
const PIXELS_PER_RADIAN = 50;

/** Looks random, but is the same whenever a frame is drawn again. */
function shakeAngle(index: number, step: number): number {
  return modulo(Math.sin(index * 127.1 + step * 311.7) * 43758.5453, 1) * TAU;
}

/** By tag. `start` is the index of the first character within it. */
export const EFFECTS: Record<string, (tag: Tag, start: number) => TextEffect> = {
  wave(tag) {
    const [amplitude, frequency] = [(tag.number('amp') ?? 20) / 10, tag.number('freq') ?? 5];
    return ({ time, x, shift }) => {
      shift[1] += amplitude * Math.sin(frequency * time + x / PIXELS_PER_RADIAN);
    };
  },
  tornado(tag) {
    const [radius, frequency] = [tag.number('radius') ?? 10, tag.number('freq') ?? 1];
    return ({ time, x, shift }) => {
      const angle = frequency * time + x / PIXELS_PER_RADIAN;
      shift[0] += radius * Math.sin(angle);
      shift[1] += radius * Math.cos(angle);
    };
  },
  shake(tag) {
    const [radius, rate] = [(tag.number('level') ?? 5) / 10, tag.number('rate') ?? 20];
    return ({ time, index, shift }) => {
      // A glyph takes half of each step to get to its next place on a circle.
      const step = Math.floor(time * rate);
      const progress = Math.min(2 * (time * rate - step), 1);
      const [from, to] = [shakeAngle(index, step - 1), shakeAngle(index, step)];
      shift[0] += radius * (Math.sin(from) * (1 - progress) + Math.sin(to) * progress);
      shift[1] += radius * (Math.cos(from) * (1 - progress) + Math.cos(to) * progress);
    };
  },
  rainbow(tag) {
    const [frequency, speed] = [Math.max(tag.number('freq') ?? 1, 0), tag.number('speed') ?? 1];
    const [saturation, value] = [tag.number('sat') ?? 0.8, tag.number('val') ?? 0.8];
    return ({ time, x, color, fromOkHsv }) => {
      const hue = modulo(frequency * Math.abs(time * speed + x / PIXELS_PER_RADIAN), 1) * 360;
      const rgb = fromOkHsv([hue, saturation, value]);
      for (let channel = 0; channel < 3; channel++) color[channel] = clamp(rgb[channel] || 0, 0, 1);
    };
  },
  pulse(tag) {
    const tint = tag.color('color') ?? [1, 1, 1, 0.25];
    const frequency = tag.number('freq') ?? 1;
    const amount = { fraction: 0, curve: tag.number('ease') ?? -2 };
    return ({ time, color }) => {
      amount.fraction = pingPong(time * frequency, 1);
      ease(amount);
      for (let channel = 0; channel < 4; channel++) color[channel] *= 1 + (tint[channel] - 1) * amount.fraction;
    };
  },
  fade(tag, start) {
    const [first, length] = [start + (tag.number('start') ?? 0), tag.number('length') ?? 10];
    return ({ index, color }) => {
      color[3] = index <= first ? 1 : clamp(1 - (index - first) / length, 0, 1);
    };
  },
};
