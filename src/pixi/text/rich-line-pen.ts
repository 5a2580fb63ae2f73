/** Draws a line of rich text: backgrounds, shadows, outlines, glyphs and pictures, lines, and last foregrounds. */
import { convert, OKHSV, sRGB } from '@texel/color';
import type { RichText } from '../../controls/rich-text.ts';
import type { Rgba } from '../../text/bbcode/color.ts';
import type { RunStyle } from '../../text/bbcode/document.ts';
import type { GlyphLook } from '../../text/bbcode/effects.ts';
import type { RichLine, RichSpan } from '../../text/bbcode/typesetter.ts';
import type { PlacedGlyph } from '../../text/placed-line.ts';
import { colorOf, type TextLayer, themeShadow } from './label-layers.ts';
import type { TextColor, TextPen } from './text-pen.ts';

type RichGlyph = PlacedGlyph<RichSpan>;

function fromOkHsv(hsv: number[]): number[] {
  return convert(hsv, OKHSV, sRGB);
}

function faded(color: TextColor, alpha: number): TextColor {
  return [color[0], color[1], color[2], color[3] * alpha];
}

/** The stretches of a line over which a style gives one colour. */
function stretches(
  glyphs: readonly RichGlyph[],
  pick: (style: RunStyle) => TextColor | undefined,
): { color: TextColor; from: number; to: number }[] {
  const found: { color: TextColor; from: number; to: number }[] = [];
  for (const { glyph, x } of glyphs) {
    const color = pick(glyph.span.run.style);
    const last = found.at(-1);
    if (color && last?.to === x && `${last.color}` === `${color}`) last.to += glyph.advance;
    else if (color) found.push({ color, from: x, to: x + glyph.advance });
  }
  return found;
}

export class RichLinePen {
  readonly #pen: TextPen;
  readonly #text: RichText;
  readonly #color: TextColor;
  readonly #outlineColor: TextColor;
  readonly #shadow: readonly TextLayer[];

  constructor(pen: TextPen, text: RichText) {
    this.#pen = pen;
    this.#text = text;
    this.#color = colorOf(text, 'default_color');
    this.#outlineColor = colorOf(text, 'font_outline_color');
    this.#shadow = themeShadow(text);
  }

  draw(line: RichLine, glyphs: readonly RichGlyph[]): void {
    this.#drawBoxes(line, glyphs, 'background');
    this.#drawGlyphs(line, glyphs);
    this.#drawRules(line, glyphs);
    this.#drawBoxes(line, glyphs, 'foreground');
  }

  #drawBoxes({ line, baseline }: RichLine, glyphs: readonly RichGlyph[], kind: 'background' | 'foreground'): void {
    const [across, down] = ['h', 'v'].map((axis) => this.#text.constant(`text_highlight_${axis}_padding`, 3));
    for (const { color, from, to } of stretches(glyphs, (style) => style[kind])) {
      this.#pen.drawRect(
        from - across,
        baseline - line.ascent - down,
        to - from + 2 * across,
        line.height + 2 * down,
        color,
      );
    }
  }

  #drawGlyphs({ line, baseline, offset }: RichLine, glyphs: readonly RichGlyph[]): void {
    const pen = this.#pen;
    const time = this.#text.number('effect_time');
    const themeOutline = this.#text.constant('outline_size');
    const looks = glyphs.map(({ glyph, x }) => {
      const { color = this.#color, effects } = glyph.span.run.style;
      const look: GlyphLook = {
        time,
        x,
        index: offset + glyph.start,
        shift: [0, 0],
        color: Array.from(color),
        fromOkHsv,
      };
      for (const effect of effects) effect(look);
      return { glyph, x: x + look.shift[0], y: baseline + look.shift[1], color: look.color };
    });
    for (const shadow of this.#shadow) {
      for (const { glyph, x, y, color } of looks) {
        pen.drawGlyph(glyph, x + shadow.offset[0], y + shadow.offset[1], faded(shadow.color, color[3]), shadow.outline);
      }
    }
    for (const { glyph, x, y, color } of looks) {
      const { outlineSize = themeOutline, outlineColor = this.#outlineColor } = glyph.span.run.style;
      if (outlineSize > 0) pen.drawGlyph(glyph, x, y, faded(outlineColor, color[3]), outlineSize);
    }
    for (const { glyph, x } of glyphs) {
      const { box, run } = glyph.span;
      if (glyph.kind !== 'box' || !box || !run.picture) continue;
      const { texture, region, color = this.#color } = run.picture;
      pen.quads.add(texture, [x, baseline + line.topOf(box), box.width, box.height], region, color);
    }
    for (const { glyph, x, y, color } of looks) pen.drawGlyph(glyph, x, y, color);
  }

  /** Underlines lie as deep, and all lines are as thick, as the largest font of the line asks. */
  #drawRules({ line, baseline }: RichLine, glyphs: readonly RichGlyph[]): void {
    const text = this.#text;
    const [depth, thickness] = (['underlinePosition', 'underlineThickness'] as const).map((name, least) =>
      line.glyphs.reduce((most, { face, span }) => Math.max(most, face.toPixels(face.metrics[name], span.size)), least),
    );
    const draw = (
      y: number,
      alphaName: string,
      pick: (style: RunStyle) => { color?: Rgba } | undefined,
      dash = Infinity,
    ): void => {
      const alpha = text.constant(alphaName, 50) / 100;
      const colorOfRule = (style: RunStyle): TextColor | undefined =>
        pick(style) && (pick(style)?.color ?? faded(style.color ?? this.#color, alpha));
      for (const { color, from, to } of stretches(glyphs, colorOfRule)) {
        const end = Math.min(to, text.size[0]);
        for (let x = Math.max(from, 0); x < end; x += 2 * dash)
          this.#pen.drawRect(x, Math.round(y - thickness / 2), Math.min(dash, end - x), thickness, color);
      }
    };
    const [showsLinks, showsHints] = [text.flag('meta_underlined', true), text.flag('hint_underlined', true)];
    draw(
      baseline + depth,
      'underline_alpha',
      ({ underline, link }) => underline ?? (showsLinks && link?.isUnderlined ? {} : undefined),
    );
    draw(baseline + depth, 'underline_alpha', ({ hasHint }) => (showsHints && hasHint ? {} : undefined), 2 * thickness);
    draw(baseline - line.ascent + line.height / 2, 'strikethrough_alpha', ({ strikethrough }) => strikethrough);
  }
}
