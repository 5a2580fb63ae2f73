import { clamp } from '../values/approx.ts';
import { styleMargins } from './style-box.ts';
import type { Widget } from './widget.ts';

/** How much of a page one notch of the wheel scrolls. */
export const PAGES_PER_NOTCH = 1 / 8;

const margins = /* @__PURE__ */ new Float64Array(4);

/** The shape of a scroll bar, for one that is a node and for the two in a ScrollContainer. Its owner fills in the fields. */
export class ScrollTrack {
  readonly axis: number;
  /** Its x, y, width and height in the owner's space. */
  readonly bounds: Float64Array = new Float64Array(4);
  /** The length of all that there is to see, how much of it shows, and where that starts. */
  content = 0;
  page = 0;
  offset = 0;
  readonly #owner: Widget;
  readonly #prefix: string;
  /** How far into the grabber a drag holds it. */
  #hold: number | undefined;

  /** `prefix` goes before the names of its theme items. */
  constructor(owner: Widget, axis: number, prefix = '') {
    this.#owner = owner;
    this.axis = axis;
    this.#prefix = prefix;
  }

  get thickness(): number {
    const across = 1 - this.axis;
    const own = Math.max(this.buttonLength('increment', across), this.#styleLength('scroll', across));
    return own + this.padding(across) + this.padding(across + 2);
  }

  get minimumLength(): number {
    const { axis } = this;
    const buttons = this.buttonLength('decrement', axis) + this.buttonLength('increment', axis);
    return buttons + this.#styleLength('scroll', axis) + this.#styleLength('grabber', axis);
  }

  get grabberStart(): number {
    const { axis } = this;
    const margin = styleMargins(margins, this.#owner.properties, this.#owner.style(this.item('scroll')))[axis];
    return this.bounds[axis] + this.buttonLength('decrement', axis) + margin + this.offset * this.#scale;
  }

  get grabberLength(): number {
    return this.content > 0
      ? Math.min(this.page, this.content) * this.#scale + this.#styleLength('grabber', this.axis)
      : 0;
  }

  get isDragged(): boolean {
    return this.#hold !== undefined;
  }

  /** The bar's pixels for each of the content's. */
  get #scale(): number {
    return this.content > 0 ? (this.bounds[this.axis + 2] - this.minimumLength) / this.content : 0;
  }

  item(name: string): string {
    return this.#prefix + name;
  }

  padding(side: number): number {
    return Math.max(this.#owner.constant(this.item(`padding_${['left', 'top', 'right', 'bottom'][side]}`)), 0);
  }

  buttonLength(name: 'increment' | 'decrement', axis: number): number {
    return this.#owner.textureLength(this.#owner.icon(this.item(name)), axis);
  }

  contains(point: ArrayLike<number>): boolean {
    return [0, 1].every(
      (axis) => point[axis] >= this.bounds[axis] && point[axis] < this.bounds[axis] + this.bounds[axis + 2],
    );
  }

  /** A press takes hold of the grabber, or turns a page towards the pointer. Returns the new offset. */
  press(point: ArrayLike<number>): number {
    const along = point[this.axis] - this.grabberStart;
    if (along < 0 || along >= this.grabberLength) return this.limit(this.offset + Math.sign(along) * this.page);
    this.#hold = along;
    return this.offset;
  }

  /** Returns the new offset. */
  drag(point: ArrayLike<number>): number {
    if (this.#hold === undefined || this.#scale <= 0) return this.offset;
    return this.limit(this.offset + (point[this.axis] - this.#hold - this.grabberStart) / this.#scale);
  }

  release(): void {
    this.#hold = undefined;
  }

  limit(offset: number): number {
    return clamp(offset, 0, Math.max(this.content - this.page, 0));
  }

  #styleLength(name: string, axis: number): number {
    return this.#owner.styleLength(this.item(name), axis);
  }
}
