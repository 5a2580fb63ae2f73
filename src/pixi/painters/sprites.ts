import { animationsOf } from '../../behaviours/sprite-frames.ts';
import type { Resource } from '../../values/value.ts';
import { Painter } from '../painter.ts';

const offset = new Float64Array(2);
// The rectangle that is filled, and the part of the picture that fills it.
const to = new Float64Array(4);
const from = new Float64Array(4);

abstract class AnySpritePainter extends Painter {
  paint(): void {
    const drawing = this.item.drawing().clear();
    const picture = drawing.setTexture(this.texture());
    if (picture.isBlank) return;
    from[0] = from[1] = 0;
    from[2] = picture.width;
    from[3] = picture.height;
    this.chooseRegion();
    this.vector(offset, 'offset');
    const anchor = this.flag('centered', true) ? 0.5 : 0;
    for (let axis = 0; axis < 2; axis++) {
      to[axis] = offset[axis] - from[axis + 2] * anchor;
      if (this.item.snaps) to[axis] = Math.round(to[axis]);
      to[axis + 2] = from[axis + 2];
    }
    drawing.triangles.addQuad(picture, to, from, this.flag('flip_h'), this.flag('flip_v'));
  }

  protected abstract texture(): Resource | undefined;

  /** Narrows `from`. */
  protected chooseRegion(): void {}
}

export class SpritePainter extends AnySpritePainter {
  #frame = 0;

  protected texture(): Resource | undefined {
    return this.resource('texture');
  }

  protected override chooseRegion(): void {
    const columns = Math.max(Math.trunc(this.number('hframes', 1)), 1);
    const rows = Math.max(Math.trunc(this.number('vframes', 1)), 1);
    const frame = Math.trunc(this.number('frame'));
    // Godot refuses a frame that the sheet lacks, and keeps the one that it has.
    if (frame >= 0 && frame < columns * rows) this.#frame = frame;
    else if (this.#frame >= columns * rows) this.#frame = 0;
    if (this.flag('region_enabled')) this.vector(from, 'region_rect');
    from[2] /= columns;
    from[3] /= rows;
    from[0] += (this.#frame % columns) * from[2];
    from[1] += Math.floor(this.#frame / columns) * from[3];
  }
}

export class AnimatedSpritePainter extends AnySpritePainter {
  protected texture(): Resource | undefined {
    const frames = this.resource('sprite_frames');
    const strip = frames && animationsOf(frames).get(this.properties.text(this.data, 'animation'));
    return strip?.frames[this.number('frame')]?.texture;
  }
}
