import type { ControlClass } from '../behaviours/control-rect.ts';
import type { Resource } from '../values/value.ts';
import { type InputHandler, LEFT_BUTTON, type Press, type UiAction } from './interactive.ts';
import { ratioOf, setRatio, setValue } from './range.ts';
import { Widget } from './widget.ts';

/** By axis, the actions that take a step down and a step up. */
const STEP_ACTIONS: UiAction[][] = [
  ['ui_left', 'ui_right'],
  ['ui_down', 'ui_up'],
];

export class Slider extends Widget implements InputHandler {
  readonly axis: number = Number(this.data.isClass('VSlider'));
  /** The ratio that a drag began with. */
  #ratioAtPress: number | undefined;

  get isHighlighted(): boolean {
    return this.flag('editable', true) && (this.flag('is_hovered') || this.flag('shows_focus'));
  }

  get grabber(): Resource | undefined {
    if (!this.flag('editable', true)) return this.icon('grabber_disabled');
    return this.icon(this.isHighlighted ? 'grabber_highlight' : 'grabber');
  }

  /** How far from either end the middle of the grabber stays. */
  get inset(): number {
    return this.constant('center_grabber') ? 0 : this.textureLength(this.grabber, this.axis) / 2;
  }

  /** Where the middle of the grabber is at that ratio. A vertical slider has its least value at the bottom. */
  positionAt(ratio: number): number {
    const { axis, inset } = this;
    return inset + (axis ? 1 - ratio : ratio) * (Math.trunc(this.rect.size[axis]) - 2 * inset);
  }

  measure(out: Float64Array): void {
    const across = 1 - this.axis;
    for (let axis = 0; axis < 2; axis++) out[axis] = Math.trunc(this.styleLength('slider', axis));
    out[across] = Math.max(out[across], this.textureLength(this.icon('grabber'), across));
  }

  hover(isOver: boolean): void {
    this.rect.store('is_hovered', Number(isOver));
  }

  press(point: ArrayLike<number>, { mask }: Press): boolean {
    if (mask !== LEFT_BUTTON || !this.flag('editable', true)) return false;
    this.#ratioAtPress = ratioOf(this.node);
    this.node.emitSignal('drag_started');
    this.drag(point);
    return true;
  }

  drag(point: ArrayLike<number>): void {
    const [start, end] = [this.positionAt(0), this.positionAt(1)];
    if (this.#ratioAtPress !== undefined && start !== end)
      setRatio(this.node, (point[this.axis] - start) / (end - start));
  }

  release(): void {
    const before = this.#ratioAtPress;
    this.#ratioAtPress = undefined;
    if (before !== undefined) this.node.emitSignal('drag_ended', before !== ratioOf(this.node));
  }

  cancel(): void {
    this.release();
  }

  scroll(notches: ArrayLike<number>): boolean {
    return this.flag('scrollable', true) && notches[1] !== 0 && this.#step(-Math.sign(notches[1]));
  }

  act(action: UiAction, isPressed: boolean): boolean {
    if (!isPressed || !this.flag('editable', true)) return false;
    const direction = STEP_ACTIONS[this.axis].indexOf(action);
    if (direction >= 0) return this.#step(direction ? 1 : -1);
    if (action !== 'ui_home' && action !== 'ui_end') return false;
    setRatio(this.node, Number(action === 'ui_end'));
    return true;
  }

  #step(steps: number): boolean {
    const isEditable = this.flag('editable', true);
    if (isEditable) setValue(this.node, this.number('value') + steps * this.number('step'));
    return isEditable;
  }
}

export const slider: ControlClass<Slider> = {
  name: 'Slider',
  signals: ['drag_started', 'drag_ended'],
  create: (node) => new Slider(node),
  minimumSize: (self, out) => self.measure(out),
};
