import type { ControlRect } from '../../behaviours/control-rect.ts';
import { expands, stretchRatio } from './container.ts';

const { fround, trunc } = Math;

/**
 * Shares a length among controls in a row, in whole pixels. Those that expand divide what the others leave by their
 * stretch ratios, except that one whose share would be below its minimum size keeps that and leaves the rest.
 */
export class Stretch {
  readonly lengths: number[] = [];
  /** Whether each control has a share, and not just its minimum size. */
  readonly hasShare: boolean[] = [];
  /** What is left over because nothing expands. */
  unused = 0;
  #pool = 0;
  #ratios = 0;

  share(children: readonly ControlRect[], axis: number, length: number): void {
    const { lengths, hasShare } = this;
    let spare = length;
    this.#pool = this.#ratios = 0;
    for (const [i, child] of children.entries()) {
      lengths[i] = trunc(child.minimum[axis]);
      hasShare[i] = expands(child, axis);
      spare -= lengths[i];
      if (!hasShare[i]) continue;
      this.#pool += lengths[i];
      this.#ratios = fround(this.#ratios + stretchRatio(child));
    }
    this.#pool += Math.max(spare, 0);
    this.unused = this.#ratios > 0 ? 0 : Math.max(spare, 0);
    while (this.#ratios > 0 && this.#dropTooLarge(children));
    if (this.#ratios > 0) this.#round(children);
  }

  #shareOf(child: ControlRect): number {
    return fround(fround(this.#pool * stretchRatio(child)) / this.#ratios);
  }

  /** Each one that leaves makes the others' shares smaller, so this says whether to look again. */
  #dropTooLarge(children: readonly ControlRect[]): boolean {
    let hasDropped = false;
    for (const [i, child] of children.entries()) {
      if (!this.hasShare[i] || !(this.#shareOf(child) < this.lengths[i])) continue;
      this.hasShare[i] = false;
      this.#pool -= this.lengths[i];
      this.#ratios = fround(this.#ratios - stretchRatio(child));
      hasDropped = true;
    }
    return hasDropped;
  }

  /** The fractions of pixels are carried along, and go to the control at which they add up to one. */
  #round(children: readonly ControlRect[]): void {
    let carried = 0;
    for (const [i, child] of children.entries()) {
      if (!this.hasShare[i]) continue;
      const share = this.#shareOf(child);
      carried = fround(carried + (share % 1));
      this.lengths[i] = trunc(share) + trunc(carried);
      carried %= 1;
    }
  }
}
