import type { RichText } from '../../controls/rich-text.ts';
import { richTextLabel } from '../../controls/rich-text-label.ts';
import { ALL_REVEALED, revealer } from '../../text/placed-line.ts';
import { TrackPainter } from '../controls/scroll-bars.ts';
import { colorOf } from './label-layers.ts';
import { RichLinePen } from './rich-line-pen.ts';
import type { TextPen } from './text-pen.ts';

const CLEAR = [0, 0, 0, 0];

function drawCells(pen: TextPen, self: RichText): void {
  const [odd, even, line] = ['odd_row_bg', 'even_row_bg', 'border'].map((name) =>
    colorOf(self, `table_${name}`, CLEAR),
  );
  for (const { cell, row, rect } of self.shown.cells) {
    const [x, y, width, height] = rect;
    const border = cell.border ?? line;
    pen.drawRect(x, y, width, height, cell.backgrounds[row % 2] ?? (row % 2 ? even : odd));
    for (const edge of [x, x + width]) pen.drawRect(edge - 1, y, 1, height, border);
    for (const edge of [y, y + height]) pen.drawRect(x, edge - 1, width, 1, border);
  }
}

function drawLines(pen: TextPen, self: RichText): void {
  const { shown, revealed } = self;
  const bottom = self.size[1] - self.margins[3];
  const linePen = new RichLinePen(pen, self);
  const shownOf = revealer(shown.lines, revealed);
  for (const placed of shown.lines) {
    const { line, x, baseline, offset, marker } = placed;
    const glyphs = shownOf(placed);
    const top = baseline - line.ascent;
    if (top >= bottom || baseline + line.descent <= 0) continue;
    if (marker && (revealed.count < 0 || offset <= revealed.count)) {
      const before = { line: marker, x: x - marker.width, baseline: top + marker.ascent, offset };
      linePen.draw(before, revealer([before], ALL_REVEALED)(before));
    }
    linePen.draw(placed, glyphs);
  }
}

export class RichTextPainter extends TrackPainter {
  protected draw(): void {
    const self = this.node.stateOf(richTextLabel) as RichText;
    this.drawBox(self.style('normal'));
    this.drawFocus();
    this.write((pen) => {
      drawCells(pen, self);
      drawLines(pen, self);
    });
    if (self.isScrollable) this.drawTrack(self.track);
  }
}
