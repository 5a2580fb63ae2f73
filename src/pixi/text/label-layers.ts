/** A label's text is drawn several times over: as shadows, as outlines, and last as itself. */
import type { Label } from '../../controls/label.ts';
import type { TextWidget } from '../../controls/text-widget.ts';
import { themeColor } from '../../controls/theme.ts';
import { TEXT_LIMITS } from '../../text/limits.ts';
import { isNumbers, type Resource } from '../../values/value.ts';
import type { TextColor } from './text-pen.ts';

export interface TextLayer {
  readonly color: TextColor;
  /** With a size, the glyphs' outlines are drawn and not the glyphs. */
  readonly outline: number;
  readonly offset: ArrayLike<number>;
}

const [WHITE, BLACK, CLEAR] = [
  [1, 1, 1, 1],
  [0, 0, 0, 1],
  [0, 0, 0, 0],
];
const IN_PLACE = [0, 0];

function shadow(color: TextColor, outline: number, offset: ArrayLike<number>): TextLayer[] {
  if (!(color[3] > 0)) return [];
  return (outline > 0 ? [outline, 0] : [0]).map((size) => ({ color, outline: size, offset }));
}

function outlined(color: TextColor, outline: number): TextLayer[] {
  return outline > 0 ? [{ color, outline, offset: IN_PLACE }] : [];
}

export function colorOf({ properties, data }: TextWidget, name: string, fallback: TextColor = WHITE): TextColor {
  return themeColor(new Float64Array(4), properties, data, name, fallback);
}

export function themeShadow(widget: TextWidget): TextLayer[] {
  const offset = [widget.constant('shadow_offset_x', 1), widget.constant('shadow_offset_y', 1)];
  return shadow(colorOf(widget, 'font_shadow_color', CLEAR), widget.constant('shadow_outline_size', 1), offset);
}

function settingsLayers({ properties }: Label, settings: Resource): TextLayer[] {
  const whole = (name: string, fallback = 0): number => Math.trunc(properties.number(settings, name, fallback));
  const vector = (name: string, fallback: number[]): readonly number[] => {
    const value = properties.value(settings, name);
    return isNumbers(value) && value.length === fallback.length ? value : fallback;
  };
  const stacked = (kind: string): string[] => {
    const length = Math.min(whole(`stacked_${kind}_count`), TEXT_LIMITS.nesting);
    return Array.from({ length }, (_, i) => `stacked_${kind}_${i}/`);
  };
  const shadows = stacked('shadow').map((prefix) =>
    shadow(vector(`${prefix}color`, BLACK), whole(`${prefix}outline_size`), vector(`${prefix}offset`, [1, 1])),
  );
  // Each stacked outline lies around all those before it.
  let reach = whole('outline_size');
  const outlines = stacked('outline').flatMap((prefix) => {
    const size = whole(`${prefix}size`);
    reach += Math.max(size, 0);
    return size > 0 ? outlined(vector(`${prefix}color`, BLACK), reach) : [];
  });
  return [
    ...shadow(vector('shadow_color', CLEAR), whole('shadow_size', 1), vector('shadow_offset', [1, 1])),
    ...shadows.reverse().flat(),
    ...outlines.reverse(),
    ...outlined(vector('outline_color', WHITE), whole('outline_size')),
    { color: vector('font_color', WHITE), outline: 0, offset: IN_PLACE },
  ];
}

/** From the back to the front. */
export function labelLayers(label: Label): TextLayer[] {
  if (label.settings) return settingsLayers(label, label.settings);
  return [
    ...themeShadow(label),
    ...outlined(colorOf(label, 'font_outline_color', BLACK), label.constant('outline_size')),
    { color: colorOf(label, 'font_color'), outline: 0, offset: IN_PLACE },
  ];
}
