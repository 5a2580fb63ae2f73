import type { Properties } from '../../nodes/properties.ts';
import type { ObjectData } from '../../values/value.ts';
import { Painter } from '../painter.ts';
import type { Picture } from '../picture.ts';
import type { Triangles } from '../render/triangles.ts';

const MAX_TILES = 256;
const [AXIS_STRETCH, AXIS_TILE_FIT] = [0, 2];
const AXIS_MODES = ['axis_stretch_horizontal', 'axis_stretch_vertical'];
const PATCH_MARGINS = ['left', 'top', 'right', 'bottom'].map((side) => `patch_margin_${side}`);

// The rectangle that one piece fills, and the part of the picture that fills it.
const to = new Float64Array(4);
const from = new Float64Array(4);

/** A picture whose corners keep their size, while its edges and its middle stretch or repeat. */
export class NinePatch {
  /** The rectangle that it fills. */
  readonly bounds: Float64Array = new Float64Array(4);
  readonly #region = new Float64Array(4);
  readonly #margins = new Float64Array(4);
  readonly #modes = new Float64Array(2);
  #drawsCenter = true;

  /** Takes its settings from a node or a style box. Each class has its own names for the four margins. */
  read(properties: Properties, owner: ObjectData, margins: readonly string[]): void {
    properties.vector(this.#region, owner, 'region_rect');
    for (let side = 0; side < 4; side++) this.#margins[side] = properties.number(owner, margins[side]);
    for (let axis = 0; axis < 2; axis++) this.#modes[axis] = properties.number(owner, AXIS_MODES[axis]);
    this.#drawsCenter = properties.flag(owner, 'draw_center', true);
  }

  /** What lies outside the rectangle `shown` is left out. */
  addTo(triangles: Triangles, picture: Picture, shown: Float64Array = this.bounds): void {
    if (picture.isBlank) return;
    const region = this.#region;
    if (!region.some(Boolean)) region.set([0, 0, picture.width, picture.height]);
    const columns = this.#tiles(0);
    const rows = this.#tiles(1);
    for (let row = -1; row < rows + 1; row++) {
      if (!this.#cut(1, row, rows, shown)) continue;
      for (let column = -1; column < columns + 1; column++) {
        const isCenter = row >= 0 && row < rows && column >= 0 && column < columns;
        if ((this.#drawsCenter || !isCenter) && this.#cut(0, column, columns, shown))
          triangles.addQuad(picture, to, from);
      }
    }
  }

  /** How often the middle is drawn along an axis. The last time may be a fraction. */
  #tiles(axis: number): number {
    const margins = this.#margins[axis] + this.#margins[axis + 2];
    const fitting = (this.bounds[axis + 2] - margins) / (this.#region[axis + 2] - margins);
    const mode = this.#modes[axis];
    if (mode === AXIS_STRETCH || !(fitting > 0 && fitting <= MAX_TILES)) return 1;
    return mode === AXIS_TILE_FIT ? Math.max(Math.round(fitting), 1) : fitting;
  }

  /**
   * Fills one axis of `to` and `from` with a piece, and says if any of it shows. Piece -1 is the first margin, and the
   * one after the tiles is the second, which gives way where the two overlap.
   */
  #cut(axis: number, piece: number, tiles: number, shown: Float64Array): boolean {
    const { bounds } = this;
    const head = this.#margins[axis];
    const tail = this.#margins[axis + 2];
    const middle = bounds[axis + 2] - head - tail;
    const texels = this.#region[axis + 2] - head - tail;
    const isTile = piece >= 0 && piece < tiles;
    const length = isTile ? middle / tiles : piece < 0 ? head : tail;
    const start = bounds[axis] + (piece < 0 ? 0 : head + (isTile ? piece * length : middle));
    const first = Math.max(start, shown[axis], piece < 0 ? start : bounds[axis] + head);
    const last = Math.min(
      start + length,
      shown[axis] + shown[axis + 2],
      isTile ? bounds[axis] + head + middle : Infinity,
    );
    // A middle with no pixels of its own shows the line at which the margins meet.
    const scale = isTile ? Math.max(texels, 1e-3) / length : 1;
    to[axis] = first;
    to[axis + 2] = last - first;
    from[axis] = this.#region[axis] + (piece < 0 ? 0 : head + (isTile ? 0 : texels)) + (first - start) * scale;
    from[axis + 2] = (last - first) * scale;
    return last > first;
  }
}

export const ninePatch: NinePatch = new NinePatch();
const size = new Float64Array(2);

export class NinePatchPainter extends Painter {
  paint(): void {
    const drawing = this.item.drawing().clear();
    ninePatch.read(this.properties, this.data, PATCH_MARGINS);
    ninePatch.bounds.fill(0).set(this.vector(size, 'size'), 2);
    ninePatch.addTo(drawing.triangles, drawing.setTexture(this.resource('texture')));
  }
}
