import { progressOf, ratioOf } from '../../controls/range.ts';
import { TextBlock } from '../../text/text-block.ts';
import { ControlPainter } from './control-painter.ts';

const [FILL_END_TO_BEGIN, FILL_TOP_TO_BOTTOM, FILL_BOTTOM_TO_TOP] = [1, 2, 3];
/** The least speed of an indeterminate bar's block, in pixels a second. */
const LEAST_SPEED = 200;

const rect = new Float64Array(4);

export class ProgressBarPainter extends ControlPainter {
  readonly #block = new TextBlock();

  override update(): void {
    super.update();
    if (this.flag('indeterminate')) this.item.repaint();
  }

  protected draw(): void {
    const mode = this.number('fill_mode');
    const axis = Number(mode >= FILL_TOP_TO_BOTTOM);
    const isReversed = mode === FILL_END_TO_BEGIN || mode === FILL_BOTTOM_TO_TOP;
    const isIndeterminate = this.flag('indeterminate');
    this.drawBox(this.widget.style('background'));
    rect.set(this.bounds);
    if (isIndeterminate) this.#placeMovingBlock(axis, isReversed);
    else this.#placeFill(axis, isReversed);
    if (rect[axis + 2] > 0) this.drawBox(this.widget.style('fill'), rect);
    if (!isIndeterminate && this.flag('show_percentage', true)) this.#drawPercentage();
  }

  /** The fill's margins are added to its length, unless it has none. */
  #placeFill(axis: number, isReversed: boolean): void {
    const margins = Math.trunc(this.widget.styleLength('fill', axis));
    const room = rect[axis + 2] - margins;
    const ratio = ratioOf(this.node);
    const filled = Math.round(ratio * room);
    if (isReversed) rect[axis] = Math.round((1 - ratio) * room);
    rect[axis + 2] = filled > 0 ? filled + margins : 0;
  }

  #placeMovingBlock(axis: number, isReversed: boolean): void {
    const [, , width, height] = this.bounds;
    const room = rect[axis + 2];
    const length = 2 * Math.min(width, height);
    const end = (this.item.canvas.time * Math.max(LEAST_SPEED, width / 2, height / 2)) % (room + length);
    rect[axis] = Math.max(isReversed ? room - end : end - length, 0);
    rect[axis + 2] = Math.min(end, room) - Math.max(end - length, 0);
  }

  #drawPercentage(): void {
    const block = this.#block;
    block.layOut(`${Math.round(progressOf(this.node) * 100)}%`, this.widget.font, this.widget.fontSize);
    const x = Math.round((this.bounds[2] - block.width) / 2);
    this.drawText(block, x, Math.round((this.bounds[3] - block.height) / 2), this.color('font_color'));
  }
}
