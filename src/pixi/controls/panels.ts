import { type ScrollContainer, scrollContainer } from '../../controls/containers/scroll.ts';
import { type TabContainer, tabContainer } from '../../controls/containers/tabs.ts';
import { styleMargins } from '../../controls/style-box.ts';
import { ControlPainter } from './control-painter.ts';
import { TrackPainter } from './scroll-bars.ts';

const rect = new Float64Array(4);
const margins = new Float64Array(4);

export class PanelPainter extends ControlPainter {
  protected draw(): void {
    this.drawBox(this.widget.style('panel'));
  }
}

/** Draws the frame alone, and none of the text. */
export class TextEditPainter extends ControlPainter {
  protected draw(): void {
    this.drawBox(this.widget.style('normal'));
  }
}

export class SeparatorPainter extends ControlPainter {
  protected draw(): void {
    const across = Number(this.data.type === 'HSeparator');
    rect.set(this.bounds);
    rect[across + 2] = Math.trunc(this.widget.styleLength('separator', across));
    rect[across] = Math.trunc((this.bounds[across + 2] - rect[across + 2]) / 2);
    this.drawBox(this.widget.style('separator'), rect);
  }
}

export class ScrollContainerPainter extends TrackPainter {
  protected draw(): void {
    const container = this.node.stateOf(scrollContainer) as ScrollContainer;
    this.drawBox(container.style('panel'));
    this.goOverChildren();
    for (const track of container.tracks) if (container.showsBar(track.axis)) this.drawTrack(track);
  }
}

export class TabContainerPainter extends ControlPainter {
  protected draw(): void {
    const container = this.node.stateOf(tabContainer) as TabContainer;
    const { barTop, barHeight } = container;
    const [, , width, height] = this.bounds;
    this.drawBox(container.style('panel'), [0, barTop > 0 ? 0 : barHeight, width, height - barHeight]);
    if (barHeight === 0) return;
    this.drawBox(container.style('tabbar_background'), [0, barTop, width, barHeight]);
    for (const { title, style, x, width: tabWidth } of container.tabs) {
      if (x + tabWidth > width) break;
      const [left, top, , bottom] = styleMargins(margins, this.properties, container.style(style));
      const color = this.color(style === 'tab_selected' ? 'font_selected_color' : 'font_unselected_color');
      this.drawBox(container.style(style), [x, barTop, tabWidth, barHeight]);
      this.drawText(title, x + left, barTop + top + (barHeight - top - bottom - title.height) / 2, color);
    }
  }
}
