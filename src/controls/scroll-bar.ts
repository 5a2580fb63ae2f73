import type { ControlClass } from '../behaviours/control-rect.ts';
import { type InputHandler, LEFT_BUTTON, type Press } from './interactive.ts';
import { setValue } from './range.ts';
import { PAGES_PER_NOTCH, ScrollTrack } from './scroll-track.ts';
import { Widget } from './widget.ts';

export class ScrollBar extends Widget implements InputHandler {
  readonly #track = new ScrollTrack(this, Number(this.data.isClass('VScrollBar')));

  get track(): ScrollTrack {
    const track = this.#track;
    track.bounds.set(this.rect.size, 2);
    track.content = this.number('max_value') - this.number('min_value');
    track.page = this.number('page');
    track.offset = this.number('value') - this.number('min_value');
    return track;
  }

  press(point: ArrayLike<number>, { mask }: Press): boolean {
    if (mask === LEFT_BUTTON) this.#scrollTo(this.track.press(point));
    return mask === LEFT_BUTTON;
  }

  drag(point: ArrayLike<number>): void {
    this.#scrollTo(this.track.drag(point));
  }

  release(): void {
    this.#track.release();
  }

  cancel(): void {
    this.release();
  }

  scroll(notches: ArrayLike<number>): boolean {
    const { offset, page, content } = this.track;
    this.#scrollTo(offset + (notches[0] + notches[1]) * (page || content / 2) * PAGES_PER_NOTCH);
    return true;
  }

  #scrollTo(offset: number): void {
    const before = this.number('value');
    setValue(this.node, this.number('min_value') + offset);
    if (this.number('value') !== before) this.node.emitSignal('scrolling');
  }
}

export const scrollBar: ControlClass<ScrollBar> = {
  name: 'ScrollBar',
  signals: ['scrolling'],
  create: (node) => new ScrollBar(node),
  minimumSize({ track }, out) {
    out[track.axis] = track.minimumLength;
    out[1 - track.axis] = track.thickness;
  },
};
