import type { Resource } from '../../values/value.ts';
import { Painter } from '../painter.ts';
import type { Picture } from '../picture.ts';
import type { Drawing } from '../render/drawing.ts';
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

function keep({ width, height }: Picture, mode: number): void {
  to[2] = mode < STRETCH_KEEP_ASPECT ? width : Math.trunc(Math.min((width * size[1]) / height, size[0]));
  to[3] = mode < STRETCH_KEEP_ASPECT ? height : Math.trunc(Math.min((height * size[0]) / width, size[1]));
  if (mode !== STRETCH_KEEP_CENTERED && mode !== STRETCH_KEEP_ASPECT_CENTERED) return;
  to[0] = (size[0] - to[2]) / 2;
  to[1] = (size[1] - to[3]) / 2;
}

function cover(picture: Picture): void {
  const scale = Math.max(size[0] / picture.width, size[1] / picture.height);
  for (let axis = 0; axis < 2; axis++) {
    from[axis] = (from[axis + 2] - size[axis] / scale) / 2;
    from[axis + 2] = size[axis] / scale;
  }
}

export class TextureRectPainter extends Painter {
  paint(): void {
    this.stretch(this.item.drawing(), this.resource('texture'));
  }

  /** Fills a drawing with a texture, as the node's `stretch_mode` and flips say. Returns the rectangle that it covers. */
  protected stretch(drawing: Drawing, texture: Resource | undefined): Float64Array {
    const { style } = this.item;
    const mode = this.number('stretch_mode');
    const sampling = mode === STRETCH_TILE ? { filter: style.filter, repeat: REPEAT } : style;
    const picture = drawing.clear().setTexture(texture, sampling);
    to.fill(0).set(this.vector(size, 'size'), 2);
    if (picture.isBlank) return to;
    from.set([0, 0, picture.width, picture.height]);
    if (mode === STRETCH_TILE) from.set(size, 2);
    else if (mode === STRETCH_KEEP_ASPECT_COVERED) cover(picture);
    else if (mode >= STRETCH_KEEP) keep(picture, mode);
    drawing.triangles.addQuad(picture, to, from, this.flag('flip_h'), this.flag('flip_v'));
    return to;
  }
}
