import type { InlineTable, RichParagraph, TableCell } from './document.ts';
import { type ColumnNeeds, columnWidths } from './table-columns.ts';

interface Sized {
  readonly width: number;
  readonly height: number;
}

export interface PlacedCell<Content> {
  readonly cell: TableCell;
  readonly row: number;
  /** The x, y, width and height of its background. */
  readonly rect: readonly number[];
  readonly content: Content;
  /** Where its content starts. */
  readonly x: number;
  readonly y: number;
}

export interface TableLayout<Content> extends Sized {
  readonly cells: readonly PlacedCell<Content>[];
}

function largest<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, measure(item)), 0);
}

/** Each cell has half of the `gaps` on every side. `layOut` takes a width of 0 for no wrapping. */
export function layOutTable<Content extends Sized>(
  { cells, columnCount }: InlineTable,
  room: number,
  gaps: readonly number[],
  layOut: (paragraphs: readonly RichParagraph[], width: number) => Content,
): TableLayout<Content> {
  const columns = Array.from({ length: columnCount }, (_, i) => cells.filter((_, index) => index % columnCount === i));
  const needs = columns.map(
    (column): ColumnNeeds => ({
      least: largest(column, ({ paragraphs }) => layOut(paragraphs, 1).width),
      most: largest(column, ({ paragraphs }) => layOut(paragraphs, 0).width),
      expand: column.findLast(({ expand }) => expand)?.expand,
      shrinks: column.findLast(({ expand }) => expand)?.shrinks ?? true,
    }),
  );
  // When Godot hands room on from one column to the others, it takes the gaps off a second time.
  const widths = columnWidths(needs, room - gaps[0] * (columnCount - 1), gaps[0] * columnCount);
  const spans = columns.map(
    (column, i) => widths[i] + gaps[0] + largest(column, ({ padding }) => padding[0] + padding[2]),
  );
  const placed: PlacedCell<Content>[] = [];
  let top = 0;
  for (let row = 0; row * columnCount < cells.length; row++) {
    const members = cells.slice(row * columnCount, (row + 1) * columnCount);
    const contents = members.map(({ paragraphs }, i) => layOut(paragraphs, widths[i]));
    const [above, below] = [1, 3].map((side) => largest(members, ({ padding }) => padding[side]));
    const height = largest(contents, (content) => content.height);
    let left = 0;
    for (const [i, cell] of members.entries()) {
      const { padding } = cell;
      const [x, y] = [left + Math.floor(gaps[0] / 2) + padding[0], top + Math.floor(gaps[1] / 2) + above];
      const size = [widths[i] + gaps[0] + padding[0] + padding[2], height + padding[1] + padding[3]];
      placed.push({ cell, row, rect: [left, top + above - padding[1], ...size], content: contents[i], x, y });
      left += size[0];
    }
    top += above + height + below + gaps[1];
  }
  return { cells: placed, width: spans.reduce((sum, span) => sum + span), height: top };
}
