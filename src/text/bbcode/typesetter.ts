/** Gives a document its lines. Each line is followed by the line separation, and each paragraph by its own too. */
import { memoize } from '../../base/memoize.ts';
import type { Resource } from '../../values/value.ts';
import { ZERO_WIDTH_SPACE } from '../break-opportunities.ts';
import { firstCharacters } from '../clusters.ts';
import { Alignment, TextDirection } from '../enums.ts';
import type { Font } from '../font.ts';
import type { Glyph, InlineBox, TextSpan } from '../glyph.ts';
import { TextLine } from '../line.ts';
import { breakParagraph, finishLines, type ParagraphOptions } from '../paragraph.ts';
import type { PlacedLine } from '../placed-line.ts';
import { shape, spaceWidth } from '../shape.ts';
import type { InlinePicture, RichParagraph, RunStyle, TextList, TextRun } from './document.ts';
import { layOutTable, type TableLayout } from './table-layout.ts';

/** What a control and its theme decide. */
export interface RichTheme {
  fontOf(style?: RunStyle): { font: Font; size: number };
  sizeOf(texture: Resource): ArrayLike<number>;
  /** The `width` is not used. */
  readonly options: ParagraphOptions;
  readonly direction: number;
  /** The spaces in a tab, and in a level of indentation. */
  readonly tabSize: number;
  readonly lineSeparation: number;
  readonly paragraphSeparation: number;
  readonly tableGaps: readonly number[];
}

export interface RichSpan extends TextSpan {
  readonly run: TextRun;
  readonly table?: TableLayout<RichLayout>;
}

export interface RichLine extends PlacedLine<RichSpan> {
  /** The bullet or number that ends where the line begins. */
  readonly marker?: TextLine<RichSpan>;
}

export interface RichBlock {
  readonly paragraph: RichParagraph;
  readonly top: number;
  readonly lines: readonly RichLine[];
}

export interface RichLayout {
  readonly blocks: readonly RichBlock[];
  /** The width that it was given. */
  readonly room: number;
  readonly width: number;
  /** Without the separations after its last line. */
  readonly height: number;
}

export class Typesetter {
  readonly theme: RichTheme;
  /** Text is shaped once, however often its room changes. */
  readonly #shapeText = memoize((paragraph: RichParagraph) => this.#shape(paragraph, 0));
  readonly #markerOf = memoize(({ marker = '', runs }: RichParagraph) => {
    const { style } = runs[0] ?? { style: { font: { role: 'normal' }, effects: [] } };
    const run = {
      text: marker,
      length: 0,
      style: { font: style.font, size: style.size, color: style.color, effects: [] },
    };
    return new TextLine(shape([this.#spanOf(run, 0)]));
  });
  readonly #markerWidth = memoize(({ items }: TextList) =>
    items.reduce((widest, item) => Math.max(widest, this.#markerOf(item).width), 0),
  );

  constructor(theme: RichTheme) {
    this.theme = theme;
  }

  layOut(paragraphs: readonly RichParagraph[], room: number): RichLayout {
    const { lineSeparation, paragraphSeparation } = this.theme;
    let [top, width] = [0, 0];
    const blocks = paragraphs.map((paragraph) => {
      const block = { paragraph, top, lines: this.#linesOf(paragraph, paragraph, top, room) };
      const indent = this.#indentOf(paragraph);
      for (const { line } of block.lines) {
        width = Math.max(width, indent + line.width);
        top += line.height + lineSeparation;
      }
      top += paragraphSeparation;
      return block;
    });
    return { blocks, room, width, height: top - lineSeparation - paragraphSeparation };
  }

  /** The lines of a paragraph whose text ends with the whole text's first `count` characters. */
  shorten({ paragraph, top }: RichBlock, count: number, room: number): RichLine[] {
    let left = count - paragraph.offset;
    const runs = paragraph.runs.flatMap((run) => {
      const kept = left;
      left -= run.length;
      if (kept <= 0) return [];
      return run.table || kept >= run.length ? run : { ...run, text: firstCharacters(run.text, kept) };
    });
    return this.#linesOf({ ...paragraph, runs }, paragraph, top, room);
  }

  #tabWidth(style?: RunStyle): number {
    const { font, size } = this.theme.fontOf(style);
    return Math.max(this.theme.tabSize * spaceWidth(font, size), 1);
  }

  #indentOf({ format }: RichParagraph): number {
    const margin = format?.indents.reduce((sum, style) => sum + this.#tabWidth(style), 0) ?? 0;
    return Math.trunc(margin) + (format?.list ? this.#markerWidth(format.list) : 0);
  }

  #linesOf(shown: RichParagraph, whole: RichParagraph, top: number, room: number): RichLine[] {
    const { options: own, tabSize, lineSeparation } = this.theme;
    const { format, offset } = whole;
    const indent = this.#indentOf(whole);
    const tabStops = format?.tabStops ?? own.tabStops;
    const options: ParagraphOptions = {
      ...own,
      width: room > 0 ? Math.max(room - indent, 1) : 0,
      alignment: format?.alignment ?? own.alignment,
      tabStops: tabStops.length === 0 && tabSize > 0 ? [this.#tabWidth()] : tabStops,
    };
    const hasBoxes = shown.runs.some(({ picture, table }) => picture ?? table);
    const broken = breakParagraph(hasBoxes ? this.#shape(shown, room) : this.#shapeText(shown), options);
    const isRightToLeft = (format?.direction ?? this.theme.direction) === TextDirection.RIGHT_TO_LEFT;
    let y = top;
    return finishLines(broken.length > 0 ? broken : [[]], options).map((line, i) => {
      const spare = options.width - line.width;
      const isAtEnd = (options.alignment === Alignment.END) !== isRightToLeft;
      const shift = options.alignment === Alignment.CENTER ? Math.floor(spare / 2) : isAtEnd ? spare : 0;
      const baseline = y + line.ascent;
      y = baseline + line.descent + lineSeparation;
      const marker = i === 0 && whole.marker ? this.#markerOf(whole) : undefined;
      return { line, x: (isRightToLeft ? 0 : indent) + shift, baseline, offset, marker };
    });
  }

  #shape({ runs, format }: RichParagraph, room: number): Glyph<RichSpan>[] {
    const spans = runs.flatMap((run) => {
      const span = this.#spanOf(run, room);
      if (!run.text.endsWith('\n')) return span;
      // The newline takes up the height of its font, and no more.
      return [run.text.slice(0, -1), ZERO_WIDTH_SPACE].map((text) => ({ ...span, text }));
    });
    return shape(spans, format?.direction ?? this.theme.direction);
  }

  #spanOf(run: TextRun, room: number): RichSpan {
    const { picture, table, length } = run;
    const span = { ...this.theme.fontOf(run.style), text: run.text, run };
    if (picture) return { ...span, box: this.#boxOf(picture, room) };
    if (!table) return span;
    const layout = layOutTable(table, room, this.theme.tableGaps, (cell, width) => this.layOut(cell, width));
    return { ...span, table: layout, box: { ...table.alignment, width: layout.width, height: layout.height, length } };
  }

  /** A percentage is one of the room's width, for a height too. */
  #boxOf({ texture, size, region, alignment }: InlinePicture, room: number): InlineBox {
    const own = region?.slice(2) ?? (texture ? this.theme.sizeOf(texture) : [1, 1]);
    const [width, height] = size.map(({ amount, isPercent }) =>
      isPercent ? Math.trunc((amount * room) / 100) : amount,
    );
    const scale = width / own[0] || height / own[1] || 1;
    const follow = (axis: number): number => Math.trunc(own[axis] * scale + 1e-6) || 0;
    return { ...alignment, width: width || follow(0), height: height || follow(1), length: 1 };
  }
}
