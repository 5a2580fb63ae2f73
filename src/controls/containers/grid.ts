import type { ControlClass, ControlRect } from '../../behaviours/control-rect.ts';
import { Container, containerClass, DEFAULT_SEPARATION, expands, SEPARATIONS } from './container.ts';

/** A column or a row. It is as large as its largest child, and expands if any child in it does. */
interface Band {
  start: number;
  length: number;
  expands: boolean;
}

function total(bands: readonly Band[]): number {
  return bands.reduce((sum, { length }) => sum + length, 0);
}

/** Expanding bands all get the same length, but for those that need more. `empty` bands with no child count too. */
function expand(bands: readonly Band[], room: number, empty: number): void {
  const sharing = new Set(bands.filter((band) => band.expands));
  let pool = room - total(bands.filter((band) => !band.expands));
  for (const band of [...sharing].sort((a, b) => b.length - a.length)) {
    if (pool / (sharing.size + empty) >= band.length) break;
    sharing.delete(band);
    pool -= band.length;
  }
  const share = Math.trunc(pool / (sharing.size + empty));
  let oddPixels = Math.trunc(pool - share * (sharing.size + empty));
  for (const band of sharing) band.length = share + Number(oddPixels-- > 0);
}

class GridContainer extends Container {
  get #columns(): number {
    return Math.max(Math.trunc(this.number('columns')) || 1, 1);
  }

  measure(out: Float64Array): void {
    for (let axis = 0; axis < 2; axis++) {
      const bands = this.#bands(axis);
      out[axis] = total(bands) + Math.max(bands.length - 1, 0) * this.#separation(axis);
    }
  }

  protected arrange(children: readonly ControlRect[]): void {
    const bandsByAxis = [this.#bands(0), this.#bands(1)];
    for (const [axis, bands] of bandsByAxis.entries()) {
      const separation = this.#separation(axis);
      expand(bands, this.rect.size[axis] - (bands.length - 1) * separation, axis ? 0 : this.#columns - bands.length);
      for (let i = 1; i < bands.length; i++) bands[i].start = bands[i - 1].start + bands[i - 1].length + separation;
    }
    for (const [i, child] of children.entries()) {
      for (const [axis, bands] of bandsByAxis.entries()) {
        const { start, length } = bands[this.#bandOf(i, axis)];
        this.setCell(axis, start, length);
      }
      this.fit(child);
    }
  }

  #separation(axis: number): number {
    return this.constant(SEPARATIONS[axis], DEFAULT_SEPARATION);
  }

  #bandOf(child: number, axis: number): number {
    return axis ? Math.floor(child / this.#columns) : child % this.#columns;
  }

  #bands(axis: number): Band[] {
    const bands: Band[] = [];
    for (const [i, child] of this.shown.entries()) {
      const index = this.#bandOf(i, axis);
      bands[index] ??= { start: 0, length: 0, expands: false };
      bands[index].length = Math.max(bands[index].length, Math.trunc(child.minimum[axis]));
      bands[index].expands ||= expands(child, axis);
    }
    return bands;
  }
}

export const gridContainer: ControlClass<GridContainer> = containerClass('GridContainer', GridContainer, ['columns']);
