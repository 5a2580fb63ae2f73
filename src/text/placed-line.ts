import { Reveal } from './enums.ts';
import type { Glyph, TextSpan } from './glyph.ts';
import type { TextLine } from './line.ts';

/** A line with its place in a control. */
export interface PlacedLine<Span extends TextSpan = TextSpan> {
  readonly line: TextLine<Span>;
  readonly x: number;
  readonly baseline: number;
  /** How many characters of the whole text come before its paragraph. */
  readonly offset: number;
}

export interface PlacedGlyph<Span extends TextSpan = TextSpan> {
  readonly glyph: Glyph<Span>;
  readonly x: number;
}

/** How much of a text shows. A negative `count` of characters stands for all. */
export interface Revealed {
  readonly behavior: number;
  readonly count: number;
  readonly ratio: number;
}

export const ALL_REVEALED: Revealed = { behavior: Reveal.GLYPHS_AUTO, count: -1, ratio: 1 };

/** Gives each line's glyphs that show. Call the result for all of `lines`, in their order. */
export function revealer<Span extends TextSpan>(
  lines: readonly PlacedLine<Span>[],
  { behavior, count, ratio }: Revealed,
): (line: PlacedLine<Span>) => PlacedGlyph<Span>[] {
  const total = lines.reduce((sum, { line }) => sum + line.glyphs.length, 0);
  const shownCount = Math.trunc(Math.fround(total * ratio));
  const shows = (characterEnd: number, index: number): boolean => {
    if (count < 0) return true;
    if (behavior <= Reveal.CHARACTERS_AFTER_SHAPING) return characterEnd <= count;
    return behavior === Reveal.GLYPHS_FROM_RIGHT ? index >= total - shownCount : index < shownCount;
  };
  let index = 0;
  return ({ line, x, offset }) => {
    const shown: PlacedGlyph<Span>[] = [];
    for (const glyph of line.glyphs) {
      if (shows(offset + glyph.end, index++)) shown.push({ glyph, x });
      x += glyph.advance;
    }
    return shown;
  };
}
