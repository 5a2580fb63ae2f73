/** Breaks a paragraph's glyphs into lines. */
import { SOFT_HYPHEN } from './break-opportunities.ts';
import { Autowrap, TrimSpaces } from './enums.ts';
import type { Glyph, TextSpan } from './glyph.ts';
import { extraGlyph } from './shape.ts';

export interface WrapOptions {
  /** With no positive width, lines end only where they must. */
  width: number;
  autowrap: number;
  trimSpaces: number;
}

/**
 * Where the line that begins at `start` ends. It takes the last break that fits, and the space at a break has to fit
 * too. If none fits, it takes the first.
 */
function findLineEnd(glyphs: readonly Glyph[], start: number, { width, autowrap }: WrapOptions): number {
  const room = autowrap === Autowrap.OFF || width <= 0 ? Infinity : width;
  let used = 0;
  let wordEnd = 0;
  for (let i = start; i < glyphs.length; i++) {
    const { advance, lineBreak, text } = glyphs[i];
    used += advance;
    if (used > room && i > start && text !== '') {
      if (wordEnd > 0 && autowrap !== Autowrap.ARBITRARY) return wordEnd;
      if (autowrap !== Autowrap.WORD) return i;
    }
    if (lineBreak === 'hard') return i + 1;
    if (lineBreak && (text !== SOFT_HYPHEN || used + extraGlyph('-', glyphs[i]).advance <= room)) wordEnd = i + 1;
  }
  return glyphs.length;
}

function isTrimmed({ kind, text }: Glyph): boolean {
  return kind === 'space' && text !== SOFT_HYPHEN;
}

/** Spaces are trimmed only where a line was broken, so not at the paragraph's own ends. */
export function wrap<Span extends TextSpan>(glyphs: readonly Glyph<Span>[], options: WrapOptions): Glyph<Span>[][] {
  const { trimSpaces } = options;
  const lines: Glyph<Span>[][] = [];
  for (let next = 0; next < glyphs.length; ) {
    let start = next;
    let end = findLineEnd(glyphs, start, options);
    next = end;
    const wasBroken = end < glyphs.length || glyphs[end - 1].lineBreak === 'hard';
    if (trimSpaces & TrimSpaces.START && start > 0) while (start < end - 1 && isTrimmed(glyphs[start])) start++;
    if (trimSpaces & TrimSpaces.END && wasBroken) while (end > Math.max(start, 1) && isTrimmed(glyphs[end - 1])) end--;
    const line = glyphs.slice(start, end);
    const last = line.at(-1);
    if (last?.text === SOFT_HYPHEN) line[line.length - 1] = extraGlyph('-', last);
    if (last) lines.push(line);
  }
  return lines;
}

/** Widens each tab to reach the next stop. The stops are distances from one to the next, and repeat. */
export function alignTabs<Item extends Glyph>(glyphs: readonly Item[], stops: readonly number[]): readonly Item[] {
  if (stops.length === 0 || !stops.every((stop) => stop >= 1)) return glyphs;
  const round = stops.reduce((sum, stop) => sum + stop);
  let sinceTab = 0;
  let nextStop = 0;
  return glyphs.map((glyph) => {
    if (glyph.text !== '\t') {
      sinceTab += glyph.advance;
      return glyph;
    }
    // Whole rounds of the stops are passed over at once, so a wide text costs no more than a narrow one.
    let advance = -(sinceTab % round) || 0;
    while (advance <= 0) advance += stops[nextStop++ % stops.length];
    sinceTab = 0;
    return { ...glyph, advance };
  });
}
