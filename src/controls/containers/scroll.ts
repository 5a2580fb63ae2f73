import { type ControlClass, type ControlRect, rectOf } from '../../behaviours/control-rect.ts';
import type { Accessor } from '../../nodes/node-class.ts';
import { type InputHandler, LEFT_BUTTON, type Press } from '../interactive.ts';
import { PAGES_PER_NOTCH, ScrollTrack } from '../scroll-track.ts';
import { styleMargins } from '../style-box.ts';
import { Container, containerClass, expands } from './container.ts';

const [SCROLL_DISABLED, SCROLL_AUTO, SCROLL_SHOW_ALWAYS, SCROLL_RESERVE] = [0, 1, 2, 4];
const MODES = ['horizontal_scroll_mode', 'vertical_scroll_mode'];
const OFFSETS = ['scroll_horizontal', 'scroll_vertical'];
/** By the axis that a bar scrolls, the gap between it and the content. */
const BAR_GAPS = ['scrollbar_v_separation', 'scrollbar_h_separation'];
/** Stored, so that a view draws the bars again when the content grows. */
const CONTENT = ['content_width', 'content_height'];

const focusMargins = /* @__PURE__ */ new Float64Array(4);

/** Shows a part of its children, which keep their minimum size unless they expand. */
export class ScrollContainer extends Container implements InputHandler {
  readonly #tracks = [new ScrollTrack(this, 0, 'h_scroll/'), new ScrollTrack(this, 1, 'v_scroll/')];
  readonly #margins = new Float64Array(4);
  /** The point of the content that a finger holds. */
  #touched: number[] | undefined;

  /** Its two bars, as they are now. */
  get tracks(): readonly ScrollTrack[] {
    for (const [axis, track] of this.#tracks.entries()) {
      const across = 1 - axis;
      track.content = this.largest(axis);
      track.page = this.#inner(axis) - (this.showsBar(across) ? this.#tracks[across].thickness : 0);
      track.offset = this.number(OFFSETS[axis]);
      track.bounds[axis] = this.#margins[axis];
      track.bounds[axis + 2] = track.page;
      track.bounds[across] = this.#margins[across] + this.#inner(across) - track.thickness;
      track.bounds[across + 2] = track.thickness;
    }
    return this.#tracks;
  }

  showsBar(axis: number): boolean {
    const mode = this.#mode(axis);
    const showsIfNeeded = mode === SCROLL_AUTO || mode === SCROLL_RESERVE;
    return mode === SCROLL_SHOW_ALWAYS || (showsIfNeeded && this.largest(axis) > this.#inner(axis));
  }

  measure(out: Float64Array): void {
    for (let axis = 0; axis < 2; axis++) {
      out[axis] = this.rect.size[axis] - this.#inner(axis);
      if (this.#mode(axis) === SCROLL_DISABLED) out[axis] += this.largest(axis) + this.#barRoom(1 - axis);
    }
  }

  /** Says whether it moved. */
  scrollTo(axis: number, offset: number): boolean {
    const hasMoved = this.rect.store(OFFSETS[axis], Math.trunc(this.tracks[axis].limit(offset)) || 0);
    if (hasMoved) this.queueSort();
    return hasMoved;
  }

  /** Scrolls as little as brings one of its descendants into view. */
  reveal(target: ControlRect | undefined): void {
    const start = [0, 0];
    let rect = target;
    for (; rect && rect !== this.rect; rect = rect.parent) {
      for (const axis of [0, 1]) start[axis] += rect.position[axis];
    }
    if (!rect || !target) return;
    for (const { axis, offset, page } of this.tracks) {
      const before = start[axis] - this.#margins[axis];
      this.scrollTo(axis, offset + Math.min(before, Math.max(before + target.size[axis] - page, 0)));
    }
  }

  scroll(notches: ArrayLike<number>): boolean {
    // A plain wheel scrolls sideways where there is nothing to scroll down to.
    const turned = this.showsBar(1) || notches[0] ? notches : [notches[1], 0];
    const moved = this.tracks.map(
      ({ axis, offset, page }) =>
        this.#scrolls(axis) && this.scrollTo(axis, offset + turned[axis] * page * PAGES_PER_NOTCH),
    );
    return moved.includes(true);
  }

  press(point: ArrayLike<number>, { mask, isTouch }: Press): boolean {
    if (mask !== LEFT_BUTTON) return false;
    const track = this.tracks.find((one) => this.showsBar(one.axis) && one.contains(point));
    if (track) this.scrollTo(track.axis, track.press(point));
    else if (isTouch) this.#touched = this.tracks.map(({ axis, offset }) => point[axis] + offset);
    return !!track || isTouch;
  }

  drag(point: ArrayLike<number>): void {
    for (const track of this.tracks) {
      const { axis } = track;
      if (track.isDragged) this.scrollTo(axis, track.drag(point));
      else if (this.#touched && this.#scrolls(axis)) this.scrollTo(axis, this.#touched[axis] - point[axis]);
    }
  }

  release(): void {
    this.#touched = undefined;
    for (const track of this.#tracks) track.release();
  }

  cancel(): void {
    this.release();
  }

  protected arrange(children: readonly ControlRect[]): void {
    for (const { axis, content, offset } of this.tracks) {
      this.rect.store(CONTENT[axis], content);
      this.scrollTo(axis, offset);
    }
    for (const child of children) {
      for (let axis = 0; axis < 2; axis++) {
        const room = expands(child, axis) ? this.#inner(axis) - this.#barRoom(1 - axis) : 0;
        const start = Math.floor(this.#margins[axis] - this.number(OFFSETS[axis]));
        this.setCell(axis, start, Math.max(room, child.minimum[axis]));
      }
      this.fit(child);
    }
    // Whether a bar shows depends on the size, and so may the room that it asks for.
    this.rect.updateMinimumSize();
  }

  #mode(axis: number): number {
    return this.number(MODES[axis], SCROLL_AUTO);
  }

  #scrolls(axis: number): boolean {
    return this.#mode(axis) !== SCROLL_DISABLED;
  }

  /** What the bar that scrolls along an axis takes from the other one. */
  #barRoom(axis: number): number {
    const takesRoom = this.showsBar(axis) || this.#mode(axis) === SCROLL_RESERVE;
    return takesRoom ? this.#tracks[axis].thickness + this.constant(BAR_GAPS[axis]) : 0;
  }

  /** Its length within its margins, which this also brings up to date. */
  #inner(axis: number): number {
    const margins = styleMargins(this.#margins, this.properties, this.style('panel'));
    styleMargins(focusMargins, this.properties, this.flag('draw_focus_border') ? this.style('focus') : undefined);
    for (let side = 0; side < 4; side++) margins[side] = Math.max(margins[side], focusMargins[side]);
    return this.rect.size[axis] - margins[axis] - margins[axis + 2];
  }
}

const base = /* @__PURE__ */ containerClass('ScrollContainer', ScrollContainer, [...MODES, 'draw_focus_border']);

function offsetAccessor(axis: number): Accessor<ScrollContainer> {
  return { set: (container, offset: number) => void container.scrollTo(axis, offset) };
}

export const scrollContainer: ControlClass<ScrollContainer> = {
  ...base,
  properties: { ...base.properties, scroll_horizontal: offsetAccessor(0), scroll_vertical: offsetAccessor(1) },
  methods: {
    ...base.methods,
    ensure_control_visible: (container, path: string) => container.reveal(rectOf(container.node.getNode(path))),
  },
};
