import { type Label, label } from '../../controls/label.ts';
import { ALL_REVEALED, revealer } from '../../text/placed-line.ts';
import { ControlPainter } from '../controls/control-painter.ts';
import { labelLayers } from './label-layers.ts';
import type { TextPen } from './text-pen.ts';

function drawLines(pen: TextPen, self: Label): void {
  const { lines } = self;
  const layers = labelLayers(self);
  // What was left out before shaping needs no hiding, and an ellipsis after it shows.
  const shownOf = revealer(lines, self.shapedCount < 0 ? self.revealed : ALL_REVEALED);
  for (const line of lines) {
    const shown = shownOf(line);
    for (const { color, outline, offset } of layers) {
      for (const { glyph, x } of shown) pen.drawGlyph(glyph, x + offset[0], line.baseline + offset[1], color, outline);
    }
  }
}

export class LabelPainter extends ControlPainter {
  protected draw(): void {
    const self = this.node.stateOf(label) as Label;
    this.drawBox(self.style(this.flag('shows_focus') ? 'focus' : 'normal'));
    this.write((pen) => drawLines(pen, self), this.flag('clip_text') ? this.bounds : undefined);
  }
}
