/** Stretches lines to the full width. */
import { SOFT_HYPHEN } from './break-opportunities.ts';
import { Justification } from './enums.ts';
import { type Glyph, widthOf } from './glyph.ts';

/** A space never shrinks below this share of the font's size. */
const NARROWEST_SPACE = 0.1;

/** How many of a paragraph's lines, from the first, are justified. */
export function countJustified(lines: readonly (readonly Glyph[])[], flags: number): number {
  if (lines.length === 1 && flags & Justification.KEEP_SINGLE_LINE) return 1;
  const lastVisible = lines.findLastIndex((line) => line.some(({ kind }) => kind !== 'space'));
  if (flags & Justification.SKIP_LAST_VISIBLE_LINE && lastVisible >= 0) return lastVisible;
  return flags & Justification.SKIP_LAST_LINE ? lines.length - 1 : lines.length;
}

/** Shares what the line lacks, or has too much, among the spaces between its words. */
export function justify<Item extends Glyph>(glyphs: readonly Item[], width: number, flags: number): readonly Item[] {
  const trims = (flags & Justification.TRIM_EDGE_SPACES) !== 0;
  const isContent = ({ kind, lineBreak }: Glyph): boolean => (trims ? kind !== 'space' : !lineBreak);
  const tab = flags & Justification.AFTER_LAST_TAB ? glyphs.findLastIndex(({ text }) => text === '\t') : 0;
  const first = glyphs.findIndex((glyph, i) => i >= tab && isContent(glyph));
  const last = glyphs.findLastIndex(isContent);
  const isEdge = (i: number): boolean => (i >= tab && i < first) || i > last;
  const line = trims ? glyphs.map((glyph, i) => (isEdge(i) ? { ...glyph, advance: 0 } : glyph)) : glyphs;

  const stretches = ({ kind, text }: Glyph, i: number): boolean => {
    const followsPunctuation = text === '' && /^\p{P}/u.test(glyphs[i - 1]?.text ?? '');
    return i >= first && i <= last && kind === 'space' && text !== SOFT_HYPHEN && !followsPunctuation;
  };
  if (!(flags & Justification.WORD_BOUND)) return line;
  const share = (width - widthOf(line)) / line.filter(stretches).length;
  return line.map((glyph, i) => {
    if (!stretches(glyph, i)) return glyph;
    const narrowest = glyph.text ? NARROWEST_SPACE * glyph.span.size : 0;
    return { ...glyph, advance: Math.max(glyph.advance + share, narrowest) };
  });
}
