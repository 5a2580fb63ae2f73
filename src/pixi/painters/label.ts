import { CanvasTextMetrics, Text } from 'pixi.js';
import { clamp } from '../../values/approx.ts';
import { isNumbers, type Value } from '../../values/value.ts';
import { Painter } from '../painter.ts';

// Godot's default font, and how far it reaches above and below the baseline, as shares of its size.
const FONT_FAMILY = ['Open Sans', 'Noto Sans', 'sans-serif'];
const ASCENT = 1.069;
const DESCENT = 0.293;
const ALIGNMENTS = ['left', 'center', 'right', 'justify'] as const;
const SHARES = [0, 0.5, 1, 0];

function toColor(value: Value | undefined, fallback: number[]): number[] {
  return (isNumbers(value) && value.length === 4 ? value : fallback).map((channel) => clamp(channel, 0, 1));
}

/** A Label's text, in the browser's nearest font. */
export class LabelPainter extends Painter {
  readonly #view = this.item.addView(new Text());

  paint(): void {
    const view = this.#view;
    const { properties, data: node } = this;
    const [width, height] = properties.vector(new Float64Array(2), node, 'size');
    const [across, down] = ['horizontal', 'vertical'].map((axis) => properties.number(node, `${axis}_alignment`));
    const fontSize = Number(this.#setting('font_size', 'font_sizes/font_size') ?? 16);
    const outline = Number(this.#setting('outline_size', 'constants/outline_size') ?? 0);
    const spacing = Number(this.#setting('line_spacing', 'constants/line_spacing') ?? 3);
    const ascent = Math.ceil(fontSize * ASCENT);
    const lineHeight = ascent + Math.ceil(fontSize * DESCENT) + spacing;
    view.text = this.#text();
    view.style = {
      fontFamily: FONT_FAMILY,
      fontWeight: '600',
      fontSize,
      lineHeight,
      align: ALIGNMENTS[across] ?? 'left',
      wordWrap: properties.number(node, 'autowrap_mode') > 0,
      wordWrapWidth: width,
      fill: toColor(this.#setting('font_color', 'colors/font_color'), [1, 1, 1, 1]),
      ...(outline > 0 && { stroke: { color: this.#outlineColor(), width: outline / 2, join: 'round' } }),
    };
    const { lines, maxLineWidth, fontProperties: font } = CanvasTextMetrics.measureText(view.text, view.style);
    // Pixi centres the letters' own height in a line, and makes room for the outline. Godot does neither.
    const margin = outline / 4;
    const baseline = Math.max(lineHeight - font.fontSize, 0) / 2 + font.ascent + margin;
    const spareHeight = Math.max(height + spacing - lines.length * lineHeight, 0);
    view.x = Math.floor(Math.max(width - Math.round(maxLineWidth), 0) * (SHARES[across] ?? 0)) - margin;
    view.y = Math.floor(spareHeight * (SHARES[down] ?? 0)) + ascent - Math.round(baseline);
  }

  #outlineColor(): number[] {
    return toColor(this.#setting('outline_color', 'colors/font_outline_color'), [0, 0, 0, 1]);
  }

  #text(): string {
    const properties = this.properties;
    const whole = properties.text(this.data, 'text');
    const letters = [...(properties.flag(this.data, 'uppercase') ? whole.toUpperCase() : whole)];
    const count = properties.number(this.data, 'visible_characters', -1);
    const ratio = properties.number(this.data, 'visible_ratio', 1);
    // Each is an alias of the other, and a track animates only one.
    const isByRatio = count < 0 || ratio !== this.data.get('visible_ratio');
    return letters.slice(0, isByRatio ? letters.length * clamp(ratio, 0, 1) : count).join('');
  }

  /** LabelSettings, if the label has them, stand in for its theme. */
  #setting(name: string, themeName: string): Value | undefined {
    const settings = this.properties.resource(this.data, 'label_settings');
    return this.properties.value(settings ?? this.data, settings ? name : `theme_override_${themeName}`);
  }
}
