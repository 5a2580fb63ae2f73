/** The containers that give every child the same place, so that several lie on top of one another. */
import { type ControlClass, type ControlRect, sideNames } from '../../behaviours/control-rect.ts';
import { styleMargins } from '../style-box.ts';
import { Container, containerClass } from './container.ts';

const { fround } = Math;

export abstract class Stack extends Container {
  /** The room around the children: left, top, right and bottom. */
  protected readonly margins: Float64Array = new Float64Array(4);

  measure(out: Float64Array): void {
    const { margins } = this;
    this.readMargins();
    for (let axis = 0; axis < 2; axis++) out[axis] = this.largest(axis) + margins[axis] + margins[axis + 2];
  }

  protected readMargins(): void {}

  protected arrange(children: readonly ControlRect[]): void {
    this.readMargins();
    for (const child of children) {
      for (let axis = 0; axis < 2; axis++) this.place(child, axis);
      this.fit(child);
    }
  }

  /** Sets one axis of `cell` for a child. */
  protected place(_child: ControlRect, axis: number): void {
    this.setCell(axis, this.margins[axis], this.room(axis));
  }

  protected room(axis: number): number {
    return fround(this.rect.size[axis] - this.margins[axis] - this.margins[axis + 2]);
  }
}

const MARGINS = /* @__PURE__ */ sideNames('margin');

class MarginContainer extends Stack {
  protected override readMargins(): void {
    for (let side = 0; side < 4; side++) this.margins[side] = this.constant(MARGINS[side]);
  }

  protected override room(axis: number): number {
    return Math.trunc(super.room(axis));
  }
}

class PanelContainer extends Stack {
  protected override readMargins(): void {
    styleMargins(this.margins, this.properties, this.style('panel'));
  }
}

class CenterContainer extends Stack {
  override measure(out: Float64Array): void {
    if (!this.flag('use_top_left')) super.measure(out);
  }

  protected override place({ minimum }: ControlRect, axis: number): void {
    const room = this.flag('use_top_left') ? 0 : this.room(axis);
    this.setCell(axis, Math.floor((room - minimum[axis]) / 2), minimum[axis]);
  }
}

const [WIDTH_CONTROLS_HEIGHT, HEIGHT_CONTROLS_WIDTH, STRETCH_FIT] = [0, 1, 2];
const ALIGNMENTS = ['alignment_horizontal', 'alignment_vertical'];

class AspectRatioContainer extends Stack {
  protected override place({ minimum }: ControlRect, axis: number): void {
    const ratio = fround(this.number('ratio', 1));
    const height = this.#height(fround(this.room(0) / ratio), this.room(1));
    const length = Math.max(axis ? height : fround(height * ratio), minimum[axis]);
    this.setCell(axis, (fround(this.room(axis) - length) * this.number(ALIGNMENTS[axis], 1)) / 2, length);
  }

  #height(byWidth: number, byHeight: number): number {
    const mode = this.number('stretch_mode', STRETCH_FIT);
    if (mode === WIDTH_CONTROLS_HEIGHT) return byWidth;
    if (mode === HEIGHT_CONTROLS_WIDTH) return byHeight;
    return mode === STRETCH_FIT ? Math.min(byWidth, byHeight) : Math.max(byWidth, byHeight);
  }
}

export const stacks: readonly ControlClass<Stack>[] = [
  containerClass<Stack>('MarginContainer', MarginContainer),
  containerClass<Stack>('PanelContainer', PanelContainer),
  containerClass<Stack>('CenterContainer', CenterContainer, ['use_top_left']),
  containerClass<Stack>('AspectRatioContainer', AspectRatioContainer, ['ratio', 'stretch_mode', ...ALIGNMENTS]),
];
