import type { Sampling } from '../render/sampling.ts';
import { Painter, picture } from './painter.ts';
import { addQuad, finishQuads, quad, takeWholePicture } from './quads.ts';

const [STRETCH_TILE, STRETCH_KEEP, STRETCH_KEEP_CENTERED] = [1, 2, 3];
const [STRETCH_KEEP_ASPECT, STRETCH_KEEP_ASPECT_CENTERED, STRETCH_KEEP_ASPECT_COVERED] = [4, 5, 6];
const REPEATING: Sampling[] = [1, 2].map((filter) => ({ filter, repeat: 2 }));

const size = new Float64Array(2);

function fillRectangle(): void {
  quad.to[0] = quad.to[1] = 0;
  quad.to.set(size, 2);
  quad.flipsX = quad.flipsY = false;
  takeWholePicture();
}

export class ColorRectPainter extends Painter {
  paint(sampling: Sampling): void {
    this.triangles.clear();
    this.use(undefined, sampling);
    this.vector(this.triangles.color, 'color', 1);
    this.vector(size, 'size');
    fillRectangle();
    addQuad(this.triangles);
    finishQuads(this.triangles);
  }
}

export class TextureRectPainter extends Painter {
  paint(sampling: Sampling): void {
    const mode = this.number('stretch_mode');
    this.triangles.clear();
    if (!this.use(this.resource('texture'), mode === STRETCH_TILE ? REPEATING[1 - (sampling.filter % 2)] : sampling)) {
      return;
    }
    this.#measure();
    fillRectangle();
    if (mode === STRETCH_TILE) quad.from.set(size, 2);
    else if (mode === STRETCH_KEEP_ASPECT_COVERED) this.#cover();
    else if (mode >= STRETCH_KEEP) this.#fit(mode);
    quad.flipsX = this.flag('flip_h');
    quad.flipsY = this.flag('flip_v');
    addQuad(this.triangles);
    finishQuads(this.triangles);
  }

  /** The rectangle is never smaller than its `expand_mode` asks. */
  #measure(): void {
    const mode = this.number('expand_mode');
    const aspect = mode === 3 || mode === 5 ? picture.width / picture.height : 1;
    this.vector(size, 'size');
    if (mode === 0 || mode === 2 || mode === 3) size[0] = Math.max(size[0], mode ? size[1] * aspect : picture.width);
    if (mode === 0 || mode >= 4) size[1] = Math.max(size[1], mode ? size[0] / aspect : picture.height);
  }

  #fit(mode: number): void {
    const { to } = quad;
    const { width, height } = picture;
    to[2] = mode < STRETCH_KEEP_ASPECT ? width : Math.trunc(Math.min((width * size[1]) / height, size[0]));
    to[3] = mode < STRETCH_KEEP_ASPECT ? height : Math.trunc(Math.min((height * size[0]) / width, size[1]));
    if (mode !== STRETCH_KEEP_CENTERED && mode !== STRETCH_KEEP_ASPECT_CENTERED) return;
    to[0] = (size[0] - to[2]) / 2;
    to[1] = (size[1] - to[3]) / 2;
  }

  #cover(): void {
    const { from } = quad;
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
  paint(sampling: Sampling): void {
    const { to, from } = quad;
    this.triangles.clear();
    if (!this.use(this.resource('texture'), sampling)) return;
    this.vector(size, 'size');
    if (!this.vector(from, 'region_rect').some(Boolean)) takeWholePicture();
    const [columns, rows] = [this.#spans(0), this.#spans(1)];
    const drawsCenter = this.flag('draw_center', true);
    quad.flipsX = quad.flipsY = false;
    for (const [i, row] of rows.entries()) {
      for (const [j, column] of columns.entries()) {
        if (!drawsCenter && i % (rows.length - 1) > 0 && j % (columns.length - 1) > 0) continue;
        [to[0], to[2], from[0], from[2]] = column;
        [to[1], to[3], from[1], from[3]] = row;
        addQuad(this.triangles);
      }
    }
    finishQuads(this.triangles);
  }

  #spans(axis: number): Span[] {
    const [head, tail, mode] = AXES[axis].map((name) => this.number(name));
    const origin = quad.from[axis];
    const texels = quad.from[axis + 2] - head - tail;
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
