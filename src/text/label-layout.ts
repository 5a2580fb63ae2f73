/**
 * Plain text as a Label sets it. Every line is at least as high as the font, with its text in the middle. Only whole
 * lines show: those after the skipped ones, for as long as there is room.
 */
import { baseLevel } from './bidi.ts';
import { ZERO_WIDTH_SPACE } from './break-opportunities.ts';
import { countCharacters } from './clusters.ts';
import { Alignment, Autowrap } from './enums.ts';
import type { Glyph, TextSpan } from './glyph.ts';
import { TextLine } from './line.ts';
import { breakParagraph, finishLines, type ParagraphOptions } from './paragraph.ts';
import type { PlacedLine } from './placed-line.ts';
import { shape } from './shape.ts';

export interface LabelParagraph {
  readonly glyphs: readonly Glyph[];
  readonly offset: number;
  readonly isRightToLeft: boolean;
}

export interface LabelOptions extends ParagraphOptions {
  fontHeight: number;
  lineSpacing: number;
  paragraphSpacing: number;
  linesSkipped: number;
  /** Negative for no limit. */
  maxLines: number;
}

/** The control's size, and the margins of its style box: left, top, right and bottom. */
export interface LabelBox {
  size: ArrayLike<number>;
  margins: ArrayLike<number>;
  verticalAlignment: number;
}

interface Row {
  readonly paragraph: LabelParagraph;
  /** Before it is justified or cut. */
  readonly line: TextLine;
  readonly height: number;
  /** From the top of the first row that is not skipped. */
  top: number;
}

export function shapeParagraphs(span: TextSpan, separator: string, direction: number): LabelParagraph[] {
  let next = 0;
  return (separator ? span.text.split(separator) : Array.from(span.text)).map((text) => {
    const offset = next;
    next += countCharacters(text + separator);
    // The space gives an empty paragraph its line.
    const glyphs = shape([{ ...span, text: text + ZERO_WIDTH_SPACE }], direction);
    return { glyphs, offset, isRightToLeft: baseLevel(text, direction) === 1 };
  });
}

function heightOf(rows: readonly Row[]): number {
  const last = rows.at(-1);
  return last ? last.top + last.height : 0;
}

export class LabelLayout {
  readonly options: LabelOptions;
  readonly rows: readonly Row[];
  /** The size that the text asks for. */
  readonly width: number;
  readonly height: number;
  readonly #broken: ReadonlyMap<LabelParagraph, (readonly Glyph[])[]>;
  /** The rows that show if there is room for them. */
  readonly #wanted: readonly Row[];

  constructor(paragraphs: readonly LabelParagraph[], options: LabelOptions) {
    const { fontHeight, lineSpacing, paragraphSpacing, linesSkipped, maxLines } = options;
    this.options = options;
    this.#broken = new Map(paragraphs.map((paragraph) => [paragraph, breakParagraph(paragraph.glyphs, options)]));
    this.rows = [...this.#broken].flatMap(([paragraph, lines]) =>
      lines.map((glyphs) => {
        const line = new TextLine(glyphs);
        return { paragraph, line, height: Math.max(line.ascent + line.descent, fontHeight), top: 0 };
      }),
    );
    this.#wanted = this.rows.slice(linesSkipped, maxLines < 0 ? undefined : linesSkipped + maxLines);
    for (const [i, row] of this.#wanted.entries()) {
      const above = this.#wanted[i - 1];
      if (above)
        row.top = above.top + above.height + lineSpacing + (above.paragraph === row.paragraph ? 0 : paragraphSpacing);
    }
    this.width = this.rows.reduce((widest, { line }) => Math.max(widest, line.width), 0);
    this.height = heightOf(this.#wanted);
  }

  countVisible({ size, margins }: LabelBox): number {
    const room = Math.ceil(size[1] - margins[1] - margins[3]);
    const firstHidden = this.#wanted.findIndex(({ top, height }) => Math.fround(top + height) > room);
    return firstHidden < 0 ? this.#wanted.length : firstHidden;
  }

  place(box: LabelBox): PlacedLine[] {
    const { size, margins, verticalAlignment } = box;
    const shown = this.#wanted.slice(0, this.countVisible(box));
    const finished = this.#finish(shown.length).slice(this.options.linesSkipped);
    const spare = size[1] - margins[1] - margins[3] - heightOf(shown);
    const start = margins[1] + Math.trunc(spare * ([0, 0.5, 1][verticalAlignment] ?? 0));
    const gap = verticalAlignment === Alignment.FILL && shown.length > 1 ? Math.trunc(spare / (shown.length - 1)) : 0;
    return shown.map(({ paragraph, top, height }, i) => {
      const line = finished[i];
      const baseline = start + top + i * gap + (height + line.ascent - line.descent) / 2;
      return { line, x: this.#startOf(line, paragraph, box), baseline, offset: paragraph.offset };
    });
  }

  /** Godot counts the line that gets the ellipsis from the start of the text, even if lines are skipped. */
  #finish(shownCount: number): TextLine[] {
    let lastShown = shownCount < this.rows.length ? shownCount - 1 : -1;
    return [...this.#broken.values()].flatMap((lines) => {
      const finished = finishLines(lines, this.options, lastShown);
      lastShown -= lines.length;
      return finished;
    });
  }

  /** Centred text is in the middle of the whole control, whatever its margins. */
  #startOf({ width }: TextLine, { isRightToLeft }: LabelParagraph, { size, margins }: LabelBox): number {
    const { alignment, autowrap } = this.options;
    if (alignment === Alignment.CENTER) return Math.trunc((size[0] - width) / 2);
    const fillsFromRight = alignment === Alignment.FILL && isRightToLeft && autowrap !== Autowrap.OFF;
    return alignment === Alignment.END || fillsFromRight ? Math.trunc(size[0] - margins[2] - width) : margins[0];
  }
}
