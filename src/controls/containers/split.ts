import type { ControlClass, ControlRect } from '../../behaviours/control-rect.ts';
import { isNumbers } from '../../values/value.ts';
import { BoxContainer } from './box.ts';
import { containerClass, expands, stretchRatio } from './container.ts';
import { shareRow } from './stretch.ts';

const DRAGGER_HIDDEN_COLLAPSED = 2;
const DEFAULT_GAP = 12;
const { trunc } = Math;

/** A row or column whose gaps lie at an offset from where expanding would put them. */
class SplitContainer extends BoxContainer {
  protected override get separation(): number {
    if (this.number('dragger_visibility') === DRAGGER_HIDDEN_COLLAPSED) return 0;
    const grabber = this.icon(
      this.data.type === 'SplitContainer' ? (this.axis ? 'v_grabber' : 'h_grabber') : 'grabber',
    );
    return Math.max(this.constant('separation', DEFAULT_GAP), this.textureLength(grabber, this.axis));
  }

  protected override arrange(children: readonly ControlRect[]): void {
    const { axis, separation } = this;
    const length = trunc(this.rect.size[axis]);
    const gaps = this.#restingGaps(children, length);
    let needed = children.reduce((sum, child) => sum + trunc(child.minimum[axis]) + separation, 0);
    let start = 0;
    for (const [i, child] of children.entries()) {
      const minimum = trunc(child.minimum[axis]);
      needed -= minimum + separation;
      const end = Math.max(Math.min((gaps[i] ?? Infinity) + this.#offset(i), length - needed), start + minimum);
      this.setCell(axis, start, end - start);
      this.setCell(1 - axis, 0, trunc(this.rect.size[1 - axis]));
      this.fit(child);
      start = end + separation;
    }
  }

  #offset(gap: number): number {
    if (this.flag('collapsed')) return 0;
    const offsets = this.properties.value(this.data, 'split_offsets');
    return (gap === 0 && this.number('split_offset')) || (isNumbers(offsets) && offsets[gap]) || 0;
  }

  /** A gap before every expanding child rests at the start, and one after all of them at the end. */
  #restingGaps(children: readonly ControlRect[], length: number): number[] {
    const { axis, separation } = this;
    const expanding = children.map((child) => expands(child, axis) && stretchRatio(child) > 0);
    const [first, last] = [expanding.indexOf(true), expanding.lastIndexOf(true)];
    if (children.length === 2 && first < last) {
      const [before, after] = children.map(stretchRatio);
      return [trunc((length * before) / (before + after) - separation / 2)];
    }
    const { lengths } = shareRow(children, axis, length - (children.length - 1) * separation);
    let end = -separation;
    return children.slice(1).map((_, i) => {
      end += separation + lengths[i];
      return first < 0 || i < first ? 0 : i >= last ? length - separation : end;
    });
  }
}

export const splitContainer: ControlClass<SplitContainer> = containerClass('SplitContainer', SplitContainer, [
  'split_offset',
  'split_offsets',
  'collapsed',
  'dragger_visibility',
  'vertical',
]);
