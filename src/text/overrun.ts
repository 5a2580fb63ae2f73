/** Cuts a line that is too long. */
import { Overrun } from './enums.ts';
import { type Glyph, type TextSpan, widthOf } from './glyph.ts';
import { TextLine } from './line.ts';
import { extraGlyph, faceWith } from './shape.ts';

export interface OverrunOptions {
  width: number;
  overrun: number;
  ellipsis: string;
}

/** A line that keeps fewer glyphs than this is cut anywhere, and gets no ellipsis unless one is forced. */
const FEWEST_GLYPHS = 6;
const BY_WORDS: number[] = [Overrun.WORDS, Overrun.WORD_ELLIPSIS, Overrun.FORCED_WORD_ELLIPSIS];

function ellipsisAfter<Span extends TextSpan>(last: Glyph<Span>, character: string): Glyph<Span>[] {
  const { font } = last.span;
  const isAvailable = font.allowsSystemFallback || faceWith(font, character);
  return Array.from(isAvailable ? character : '...', (text) => extraGlyph(text, last));
}

/** `isContinued` says that hidden lines follow, which calls for an ellipsis even if the line itself fits. */
export function cutLine<Span extends TextSpan>(
  glyphs: readonly Glyph<Span>[],
  { width, overrun, ellipsis }: OverrunOptions,
  isContinued = false,
): TextLine<Span> {
  const last = glyphs.at(-1);
  const fits = width <= 0 || (widthOf(glyphs) <= width && !isContinued);
  if (!last || fits || overrun === Overrun.NO_TRIMMING) return new TextLine(glyphs);

  const isByWords = BY_WORDS.includes(overrun);
  const isForced = isContinued || overrun >= Overrun.FORCED_ELLIPSIS;
  const dots = overrun >= Overrun.ELLIPSIS ? ellipsisAfter(last, ellipsis) : [];
  const ending = isByWords && dots.length > 0 ? [extraGlyph(' ', last), ...dots] : dots;
  const endingWidth = dots.length > 0 ? Math.trunc(widthOf(ending) + dots[0].face.spacing.glyph) : 0;

  const widths = [0];
  for (const { advance } of glyphs) widths.push(widths[widths.length - 1] + advance);
  const mayCut = (count: number): boolean =>
    !isByWords || count < FEWEST_GLYPHS || count === glyphs.length || glyphs[count].lineBreak === 'soft';
  const longestWithin = (room: number): number =>
    Math.max(
      widths.findLastIndex((used, count) => used <= room && mayCut(count)),
      0,
    );

  const kept = longestWithin(width - endingWidth);
  if (kept < FEWEST_GLYPHS && !isForced) return new TextLine(glyphs.slice(0, longestWithin(width)), undefined, glyphs);
  return new TextLine([...glyphs.slice(0, kept), ...(kept > 0 ? ending : dots)], widths[kept] + endingWidth, glyphs);
}
