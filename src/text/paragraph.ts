/** From a paragraph's glyphs to its finished lines. */
import { Alignment, Autowrap, Justification, Overrun, TrimSpaces } from './enums.ts';
import type { Glyph, TextSpan } from './glyph.ts';
import { countJustified, justify } from './justify.ts';
import { TextLine } from './line.ts';
import { cutLine, type OverrunOptions } from './overrun.ts';
import { alignTabs, type WrapOptions, wrap } from './wrap.ts';

export interface ParagraphOptions extends WrapOptions, OverrunOptions {
  alignment: number;
  justification: number;
  tabStops: readonly number[];
}

export const PARAGRAPH_DEFAULTS: ParagraphOptions = {
  width: 0,
  autowrap: Autowrap.OFF,
  trimSpaces: TrimSpaces.DEFAULT,
  overrun: Overrun.NO_TRIMMING,
  ellipsis: '…',
  alignment: Alignment.BEGIN,
  justification: Justification.DEFAULT,
  tabStops: [],
};

/** The glyphs of each line, before they are justified or cut. */
export function breakParagraph<Span extends TextSpan>(
  glyphs: readonly Glyph<Span>[],
  options: ParagraphOptions,
): (readonly Glyph<Span>[])[] {
  return wrap(alignTabs(glyphs, options.tabStops), options).map((line) => alignTabs(line, options.tabStops));
}

/** Wrapped text is cut only at the line that hidden ones follow, whose index is `lastShown`. */
export function finishLines<Span extends TextSpan>(
  lines: readonly (readonly Glyph<Span>[])[],
  options: ParagraphOptions,
  lastShown = -1,
): TextLine<Span>[] {
  const { width, autowrap, alignment, tabStops } = options;
  const flags = options.justification | (tabStops.length > 0 ? Justification.AFTER_LAST_TAB : 0);
  const justifiedCount = alignment === Alignment.FILL && width > 0 ? countJustified(lines, flags) : 0;
  return lines.map((glyphs, i) => {
    const line = i < justifiedCount ? justify(glyphs, width, flags) : glyphs;
    if (autowrap !== Autowrap.OFF) {
      return i === lastShown && i >= justifiedCount ? cutLine(line, options, true) : new TextLine(line);
    }
    const whole = new TextLine(line);
    return whole.width > Math.ceil(width) || i >= justifiedCount ? cutLine(line, options) : whole;
  });
}
