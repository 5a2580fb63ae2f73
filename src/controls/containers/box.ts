import type { ControlClass, ControlRect } from '../../behaviours/control-rect.ts';
import { Container, containerClass, DEFAULT_SEPARATION } from './container.ts';
import { shareRow } from './stretch.ts';

const { trunc } = Math;

/** Puts its children in one row or column. */
export class BoxContainer extends Container {
  protected get axis(): number {
    return this.number('vertical');
  }

  protected get separation(): number {
    return this.constant('separation', DEFAULT_SEPARATION);
  }

  measure(out: Float64Array): void {
    const { axis, shown } = this;
    out[axis] = Math.max(shown.length - 1, 0) * this.separation;
    for (const child of shown) out[axis] += trunc(child.minimum[axis]);
    out[1 - axis] = trunc(this.largest(1 - axis));
  }

  protected arrange(children: readonly ControlRect[]): void {
    const { axis, separation } = this;
    const length = trunc(this.rect.size[axis]);
    const breadth = trunc(this.rect.size[1 - axis]);
    const last = children.length - 1;
    const { lengths, stretchesLast, unused } = shareRow(children, axis, length - last * separation);
    // The alignments are begin, centre and end.
    let start = trunc((unused * this.number('alignment')) / 2);
    for (const [i, child] of children.entries()) {
      this.setCell(axis, start, i === last && stretchesLast ? length - start : lengths[i]);
      this.setCell(1 - axis, 0, breadth);
      this.fit(child);
      start += lengths[i] + separation;
    }
  }
}

export const boxContainer: ControlClass<BoxContainer> = containerClass('BoxContainer', BoxContainer, [
  'alignment',
  'vertical',
]);
