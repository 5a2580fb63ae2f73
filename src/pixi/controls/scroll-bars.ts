import { type ScrollBar, scrollBar } from '../../controls/scroll-bar.ts';
import type { ScrollTrack } from '../../controls/scroll-track.ts';
import { ControlPainter } from './control-painter.ts';

const rect = new Float64Array(4);

export abstract class TrackPainter extends ControlPainter {
  /** Draws a scroll bar: the arrows at its ends, the groove between them, and the grabber. */
  protected drawTrack(track: ScrollTrack): void {
    const { widget } = this;
    const { axis, bounds } = track;
    const across = 1 - axis;
    const place = (start: number, length: number): Float64Array => {
      rect[axis] = start;
      rect[axis + 2] = length;
      return rect;
    };
    const before = track.buttonLength('decrement', axis);
    const after = track.buttonLength('increment', axis);
    const groove = bounds[axis + 2] - before - after;
    rect.set(bounds);
    this.drawTexture(widget.icon(track.item('decrement')), place(bounds[axis], before));
    this.drawBox(widget.style(track.item('scroll')), place(bounds[axis] + before, groove));
    this.drawTexture(widget.icon(track.item('increment')), place(bounds[axis] + before + groove, after));
    rect[across] += track.padding(across);
    rect[across + 2] -= track.padding(across) + track.padding(across + 2);
    const grabber = widget.style(track.item(track.isDragged ? 'grabber_pressed' : 'grabber'));
    this.drawBox(grabber, place(track.grabberStart, track.grabberLength));
  }
}

export class ScrollBarPainter extends TrackPainter {
  protected draw(): void {
    this.drawTrack((this.node.stateOf(scrollBar) as ScrollBar).track);
  }
}
