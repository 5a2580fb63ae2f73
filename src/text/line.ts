import { inVisualOrder } from './bidi.ts';
import { type Glyph, type InlineBox, missingBoxSize, type TextSpan, widthOf } from './glyph.ts';

/** The share of a missing character's box that is above the baseline. */
export const MISSING_BOX_ASCENT = 0.85;

function extentOf({ kind, face, span: { size }, text }: Glyph): [ascent: number, descent: number] {
  if (kind === 'missing') {
    const [, height] = missingBoxSize(text, size);
    return [height * MISSING_BOX_ASCENT, height * (1 - MISSING_BOX_ASCENT)];
  }
  const shift = face.baselineShift(size);
  return [
    Math.max(face.ascent(size) + face.spacing.top, -shift),
    Math.max(face.descent(size) + face.spacing.bottom, shift),
  ];
}

function isAsHigh(glyph: Glyph, other: Glyph | undefined): boolean {
  return (
    glyph.span === other?.span && glyph.face === other.face && glyph.kind !== 'missing' && other.kind !== 'missing'
  );
}

/** One line of text, ready to be drawn. */
export class TextLine<Span extends TextSpan = TextSpan> {
  /** From left to right. */
  readonly glyphs: readonly Glyph<Span>[];
  /** In whole pixels. */
  readonly width: number;
  readonly ascent: number = 0;
  readonly descent: number = 0;
  /** The extent of the text alone, which inline boxes are aligned to. */
  readonly #text = { ascent: 0, descent: 0 };

  /** `glyphs` are in reading order. A line that was cut is as high as the `whole` of it. */
  constructor(glyphs: readonly Glyph<Span>[], width = widthOf(glyphs), whole = glyphs) {
    this.glyphs = inVisualOrder(glyphs);
    // A justified line adds up to its width only within rounding.
    this.width = Math.ceil(Math.fround(width));
    const text = this.#text;
    for (const [i, glyph] of whole.entries()) {
      if (glyph.span.box || isAsHigh(glyph, whole[i - 1])) continue;
      const [ascent, descent] = extentOf(glyph);
      text.ascent = Math.max(text.ascent, ascent);
      text.descent = Math.max(text.descent, descent);
    }
    this.ascent = text.ascent;
    this.descent = text.descent;
    for (const { span } of whole) {
      if (!span.box) continue;
      const top = this.topOf(span.box);
      this.ascent = Math.max(this.ascent, -top);
      this.descent = Math.max(this.descent, top + span.box.height);
    }
  }

  /** In whole pixels. */
  get height(): number {
    return Math.ceil(Math.fround(this.ascent + this.descent));
  }

  /** Where the top of an inline box is, from the baseline. */
  topOf({ target, anchor, height }: InlineBox): number {
    const { ascent, descent } = this.#text;
    return { top: -ascent, center: (descent - ascent) / 2, baseline: 0, bottom: descent }[target] - anchor * height;
  }
}
