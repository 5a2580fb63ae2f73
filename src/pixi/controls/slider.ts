import { ratioOf } from '../../controls/range.ts';
import { type Slider, slider } from '../../controls/slider.ts';
import { ControlPainter } from './control-painter.ts';

const MAX_TICKS = 1000;
/** By `ticks_position`, the sides of the groove that have ticks: 1 is below or to the right, and 0 is its middle. */
const TICK_SIDES = [[1], [-1], [1, -1], [0]];

const rect = new Float64Array(4);
const point = new Float64Array(2);

export class SliderPainter extends ControlPainter {
  protected draw(): void {
    const self = this.node.stateOf(slider) as Slider;
    const { axis } = self;
    const across = 1 - axis;
    const breadth = Math.trunc(this.bounds[across + 2]);
    const position = self.positionAt(ratioOf(this.node));
    rect.set(this.bounds);
    rect[across + 2] = Math.trunc(self.styleLength('slider', across));
    rect[across] = Math.trunc((breadth - rect[across + 2]) / 2);
    this.drawBox(self.style('slider'), rect);
    // The filled part starts at the left, or at the bottom.
    rect[axis] = axis ? Math.round(position) : 0;
    rect[axis + 2] = axis ? rect[3] - rect[1] : Math.trunc(position);
    this.drawBox(self.style(self.isHighlighted ? 'grabber_area_highlight' : 'grabber_area'), rect);
    this.#drawTicks(self, rect[across] + rect[across + 2] / 2, rect[across + 2]);
    point[axis] = position;
    point[across] = Math.trunc(breadth / 2) + self.constant('grabber_offset');
    this.drawCentered(self.grabber, point);
  }

  #drawTicks(self: Slider, middle: number, thickness: number): void {
    const { axis } = self;
    const tick = self.icon('tick');
    const gaps = Math.min(this.number('tick_count'), MAX_TICKS) - 1;
    const skipped = Number(!this.flag('ticks_on_borders'));
    const distance = (thickness + self.textureLength(tick, 1 - axis)) / 2;
    for (let i = skipped; gaps > 0 && i <= gaps - skipped; i++) {
      for (const side of TICK_SIDES[this.number('ticks_position')] ?? []) {
        point[axis] = self.positionAt(i / gaps);
        point[1 - axis] = middle + side * distance + (side || 1) * self.constant('tick_offset');
        this.drawCentered(tick, point);
      }
    }
  }
}
