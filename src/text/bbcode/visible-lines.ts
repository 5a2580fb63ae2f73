/** Finds what there is to draw of a layout, with the lines of tables among the others. */
import type { TableCell } from './document.ts';
import type { RichLayout, RichLine, Typesetter } from './typesetter.ts';

export interface Shown {
  readonly lines: RichLine[];
  readonly cells: { cell: TableCell; row: number; rect: readonly number[] }[];
}

export interface LinePlacement {
  readonly x: number;
  readonly y: number;
  /** More room between each line and the next. */
  readonly gap: number;
  /** Unless it is negative, the paragraph that has this character is laid out only up to there. */
  readonly shapedCount: number;
}

export function placeLines(
  typesetter: Typesetter,
  layout: RichLayout,
  placement: LinePlacement,
  shown: Shown = { lines: [], cells: [] },
): Shown {
  const { shapedCount, gap } = placement;
  const cut = layout.blocks.findLast(({ paragraph }) => paragraph.offset < shapedCount);
  let y = placement.y - gap;
  for (const block of layout.blocks) {
    for (const placed of block === cut ? typesetter.shorten(block, shapedCount, layout.room) : block.lines) {
      y += gap;
      const { line } = placed;
      const baseline = y + placed.baseline;
      let x = placement.x + placed.x;
      shown.lines.push({ ...placed, x, baseline });
      for (const { span, advance, kind } of line.glyphs) {
        const top = span.box ? baseline + line.topOf(span.box) : 0;
        for (const { cell, row, rect, content, ...start } of (kind === 'box' && span.table?.cells) || []) {
          shown.cells.push({ cell, row, rect: [x + rect[0], top + rect[1], rect[2], rect[3]] });
          placeLines(typesetter, content, { x: x + start.x, y: top + start.y, gap: 0, shapedCount: -1 }, shown);
        }
        x += advance;
      }
    }
  }
  return shown;
}
