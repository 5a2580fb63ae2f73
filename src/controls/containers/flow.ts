import type { ControlClass, ControlRect } from '../../behaviours/control-rect.ts';
import { isZero } from '../../values/approx.ts';
import {
  Container,
  containerClass,
  DEFAULT_SEPARATION,
  expands,
  SEPARATIONS,
  SIZE_EXPAND,
  SIZE_FLAGS,
  stretchRatio,
} from './container.ts';

const LAST_WRAP_INHERIT = 0;
const { fround, trunc } = Math;

interface FlowLine {
  readonly children: ControlRect[];
  /** The room that its children leave along it. */
  spare: number;
  breadth: number;
  /** The sum of the stretch ratios of those that expand. */
  ratios: number;
}

/** Puts its children in lines that wrap. How much room the lines need is known only once they have been arranged. */
class FlowContainer extends Container {
  get #axis(): number {
    return this.number('vertical');
  }

  measure(out: Float64Array): void {
    const axis = this.#axis;
    out[axis] = trunc(this.largest(axis));
    if (this.shown.length > 0) out[1 - axis] = this.number('lines_breadth');
  }

  protected arrange(children: readonly ControlRect[]): void {
    const lines = this.#wrap(children);
    const separation = this.#separation(1 - this.#axis);
    let across = 0;
    for (const [i, line] of lines.entries()) {
      this.#arrangeLine(line, this.#indent(line, i === lines.length - 1 ? lines[i - 1] : undefined), across);
      across += line.breadth + separation;
    }
    this.rect.store('lines_breadth', lines.length > 0 ? across - separation : 0);
    this.rect.updateMinimumSize();
  }

  #separation(axis: number): number {
    return this.constant(SEPARATIONS[axis], DEFAULT_SEPARATION);
  }

  #wrap(children: readonly ControlRect[]): FlowLine[] {
    const axis = this.#axis;
    const separation = this.#separation(axis);
    const lines: FlowLine[] = [];
    for (const child of children) {
      const needed = separation + trunc(child.minimum[axis]);
      let line = lines.at(-1);
      if (!line || needed > line.spare) {
        line = { children: [], spare: trunc(this.rect.size[axis]) + separation, breadth: 0, ratios: 0 };
        lines.push(line);
      }
      line.children.push(child);
      line.spare -= needed;
      line.breadth = Math.max(line.breadth, trunc(child.minimum[1 - axis]));
      if (expands(child, axis)) line.ratios = fround(line.ratios + stretchRatio(child));
    }
    return lines;
  }

  /** A last line with room for one more child may be aligned to the line `above`, and not to the container. */
  #indent({ children, spare, ratios }: FlowLine, above: FlowLine | undefined): number {
    if (!isZero(ratios)) return 0;
    const share = this.number('alignment') / 2;
    const lastWrap = this.number('last_wrap_alignment');
    const isFull = children[children.length - 1].minimum[this.#axis] > spare;
    if (!above || isFull || lastWrap === LAST_WRAP_INHERIT) return trunc(spare * share);
    return trunc(above.spare * share + ((spare - above.spare) * (lastWrap - 1)) / 2);
  }

  #arrangeLine({ children, spare, breadth, ratios }: FlowLine, indent: number, across: number): void {
    const axis = this.#axis;
    const isReversed = this.flag('reverse_fill');
    let start = indent;
    for (const child of children) {
      const stretch = expands(child, axis) && ratios > 0 ? fround(fround(spare * stretchRatio(child)) / ratios) : 0;
      const length = trunc(child.minimum[axis]) + trunc(stretch);
      const own = child.number(SIZE_FLAGS[1 - axis]) & ~SIZE_EXPAND ? breadth : trunc(child.minimum[1 - axis]);
      this.setCell(axis, start, length);
      this.setCell(1 - axis, isReversed ? this.rect.size[1 - axis] - across - own : across, own);
      this.fit(child);
      start += length + this.#separation(axis);
    }
  }
}

export const flowContainer: ControlClass<FlowContainer> = containerClass('FlowContainer', FlowContainer, [
  'alignment',
  'last_wrap_alignment',
  'reverse_fill',
  'vertical',
]);
