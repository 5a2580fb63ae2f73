import { clamp } from '../values/approx.ts';
import { Alignment, Autowrap, Overrun } from './enums.ts';
import type { Font } from './font.ts';
import { TEXT_LIMITS } from './limits.ts';
import type { TextLine } from './line.ts';
import { breakParagraph, finishLines, PARAGRAPH_DEFAULTS } from './paragraph.ts';
import { shape } from './shape.ts';

export interface TextBlockOptions {
  /** The room for each line. With none, lines are as long as their text. */
  width?: number;
  autowrap?: number;
  overrun?: number;
  alignment?: number;
  lineSpacing?: number;
}

export function usableFontSize(size: number): number {
  return clamp(Math.trunc(size) || 1, 1, TEXT_LIMITS.fontSize);
}

/** Plain text in one font, as a button has it. It stands for Godot's TextParagraph. */
export class TextBlock {
  lines: readonly TextLine[] = [];
  /** The size of the text itself, in whole pixels. */
  width = 0;
  height = 0;
  #text = '';
  #font: Font | undefined;
  #size = 0;
  #options: Required<TextBlockOptions> = { width: 0, autowrap: 0, overrun: 0, alignment: 0, lineSpacing: 0 };

  get lineSpacing(): number {
    return this.#options.lineSpacing;
  }

  /** Does nothing if it was last given the same. */
  layOut(text: string, font: Font, size: number, options?: TextBlockOptions): void {
    const width = options?.width ?? 0;
    const autowrap = options?.autowrap ?? Autowrap.OFF;
    const overrun = options?.overrun ?? Overrun.NO_TRIMMING;
    const alignment = options?.alignment ?? Alignment.BEGIN;
    const lineSpacing = options?.lineSpacing ?? 0;
    const old = this.#options;
    const isSameText = text === this.#text && font === this.#font && size === this.#size;
    const isSameRoom = width === old.width && autowrap === old.autowrap && overrun === old.overrun;
    if (isSameText && isSameRoom && alignment === old.alignment && lineSpacing === old.lineSpacing) return;
    this.#text = text;
    this.#font = font;
    this.#size = size;
    this.#options = { width, autowrap, overrun, alignment, lineSpacing };

    const paragraph = { ...PARAGRAPH_DEFAULTS, ...this.#options };
    const glyphs = shape([{ text: text.slice(0, TEXT_LIMITS.length), font, size: usableFontSize(size) }]);
    this.lines = finishLines(breakParagraph(glyphs, paragraph), paragraph);
    this.width = this.lines.reduce((widest, line) => Math.max(widest, line.width), 0);
    this.height = this.lines.reduce((sum, line, i) => sum + line.height + (i > 0 ? lineSpacing : 0), 0);
  }

  /** Where a line starts, within the width that was given or else within the block's own. */
  startOf(line: TextLine): number {
    const { width, alignment } = this.#options;
    const spare = (width > 0 ? width : this.width) - line.width;
    if (alignment === Alignment.CENTER) return Math.max(Math.floor(spare / 2), 0);
    return alignment === Alignment.END ? spare : 0;
  }
}
