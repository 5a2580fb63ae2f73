import { Painter } from '../painter.ts';
import type { Picture } from '../picture.ts';
import { REPEAT } from '../render/sampling.ts';

const [STRETCH_TILE, STRETCH_KEEP, STRETCH_KEEP_CENTERED] = [1, 2, 3];
const [STRETCH_KEEP_ASPECT, STRETCH_KEEP_ASPECT_CENTERED, STRETCH_KEEP_ASPECT_COVERED] = [4, 5, 6];

const size = new Float64Array(2);
// The rectangle that is filled, and the part of the picture that fills it.
const to = new Float64Array(4);
const from = new Float64Array(4);

export class ColorRectPainter extends Painter {
  paint(): void {
    const drawing = this.item.drawing().clear();
    this.vector(drawing.triangles.color, 'color', 1);
    to.fill(0).set(this.vector(size, 'size'), 2);
    drawing.triangles.addQuad(drawing.setTexture(undefined), to);
  }
}

export class TextureRectPainter extends Painter {
  paint(): void {
    const { style } = this.item;
    const mode = this.number('stretch_mode');
    const drawing = this.item.drawing().clear();
    const sampling = mode === STRETCH_TILE ? { filter: style.filter, repeat: REPEAT } : style;
    const picture = drawing.setTexture(this.resource('texture'), sampling);
    if (picture.isBlank) return;
    this.#measure(picture);
    to.fill(0).set(size, 2);
    from.set([0, 0, picture.width, picture.height]);
    if (mode === STRETCH_TILE) from.set(size, 2);
    else if (mode === STRETCH_KEEP_ASPECT_COVERED) this.#cover(picture);
    else if (mode >= STRETCH_KEEP) this.#fit(picture, mode);
    drawing.triangles.addQuad(picture, to, from, this.flag('flip_h'), this.flag('flip_v'));
  }

  /** The rectangle is never smaller than its `expand_mode` asks. */
  #measure(picture: Picture): void {
    const mode = this.number('expand_mode');
    const aspect = mode === 3 || mode === 5 ? picture.width / picture.height : 1;
    this.vector(size, 'size');
    if (mode === 0 || mode === 2 || mode === 3) size[0] = Math.max(size[0], mode ? size[1] * aspect : picture.width);
    if (mode === 0 || mode >= 4) size[1] = Math.max(size[1], mode ? size[0] / aspect : picture.height);
  }

  #fit(picture: Picture, mode: number): void {
    const { width, height } = picture;
    to[2] = mode < STRETCH_KEEP_ASPECT ? width : Math.trunc(Math.min((width * size[1]) / height, size[0]));
    to[3] = mode < STRETCH_KEEP_ASPECT ? height : Math.trunc(Math.min((height * size[0]) / width, size[1]));
    if (mode !== STRETCH_KEEP_CENTERED && mode !== STRETCH_KEEP_ASPECT_CENTERED) return;
    to[0] = (size[0] - to[2]) / 2;
    to[1] = (size[1] - to[3]) / 2;
  }

  #cover(picture: Picture): void {
    const scale = Math.max(size[0] / picture.width, size[1] / picture.height);
    for (let axis = 0; axis < 2; axis++) {
      from[axis] = (from[axis + 2] - size[axis] / scale) / 2;
      from[axis + 2] = size[axis] / scale;
    }
  }
}

const MAX_TILES = 256;
const [AXIS_STRETCH, AXIS_TILE_FIT] = [0, 2];
const AXES = [
  ['patch_margin_left', 'patch_margin_right', 'axis_stretch_horizontal'],
  ['patch_margin_top', 'patch_margin_bottom', 'axis_stretch_vertical'],
];

/** One stretch of a nine-patch along an axis: where it goes and how long it is, then the same in the picture. */
type Span = [to: number, length: number, from: number, texels: number];

export class NinePatchPainter extends Painter {
  paint(): void {
    const drawing = this.item.drawing().clear();
    const picture = drawing.setTexture(this.resource('texture'));
    if (picture.isBlank) return;
    this.vector(size, 'size');
    if (!this.vector(from, 'region_rect').some(Boolean)) from.set([0, 0, picture.width, picture.height]);
    const [columns, rows] = [this.#spans(0), this.#spans(1)];
    const drawsCenter = this.flag('draw_center', true);
    for (const [i, row] of rows.entries()) {
      for (const [j, column] of columns.entries()) {
        if (!drawsCenter && i % (rows.length - 1) > 0 && j % (columns.length - 1) > 0) continue;
        [to[0], to[2], from[0], from[2]] = column;
        [to[1], to[3], from[1], from[3]] = row;
        drawing.triangles.addQuad(picture, to, from);
      }
    }
  }

  #spans(axis: number): Span[] {
    const [head, tail, mode] = AXES[axis].map((name) => this.number(name));
    const origin = from[axis];
    const texels = from[axis + 2] - head - tail;
    const middle = Math.max(size[axis] - head - tail, 0);
    const fitting = mode === AXIS_TILE_FIT ? Math.max(Math.round(middle / texels), 1) : middle / texels;
    const tiles = mode === AXIS_STRETCH || !(fitting <= MAX_TILES) ? 1 : fitting;
    const spans: Span[] = [[0, head, origin, head]];
    for (let i = 0; i < tiles; i++) {
      const share = Math.min(tiles - i, 1);
      spans.push([head + (i * middle) / tiles, (share * middle) / tiles, origin + head, share * texels]);
    }
    return [...spans, [head + middle, tail, origin + head + texels, tail]];
  }
}
