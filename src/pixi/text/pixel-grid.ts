import type { Matrix } from 'pixi.js';
import { RENDERS_TO_REST } from './resolution.ts';

/** A nudge that differs by less than this share of a pixel is not worth painting again. */
const TOLERANCE = 1 / 32;

/** Puts the glyphs of an upright node at rest on whole pixels of the screen, since filtering blurs them anywhere else. */
export class PixelGrid {
  /** How far to move the glyphs, in the node's own units. It is under half a pixel, and stays while the node moves. */
  readonly nudge: Float64Array = new Float64Array(2);
  readonly #origin = Float64Array.of(Number.NaN, Number.NaN);
  #stillRenders = RENDERS_TO_REST;

  /** Is given the node's transform to the screen before each render. Returns whether the nudge has changed. */
  follow({ a, b, c, d, tx, ty }: Matrix): boolean {
    const { nudge } = this;
    const origin = this.#origin;
    const hasMoved = Math.abs(tx - origin[0]) + Math.abs(ty - origin[1]) > 0;
    this.#stillRenders = hasMoved ? 0 : this.#stillRenders + 1;
    origin[0] = tx;
    origin[1] = ty;
    if (this.#stillRenders < RENDERS_TO_REST || b !== 0 || c !== 0 || a * d === 0) return false;
    const x = Math.round(tx) - tx;
    const y = Math.round(ty) - ty;
    if (!(Math.abs(x - nudge[0] * a) + Math.abs(y - nudge[1] * d) > TOLERANCE)) return false;
    nudge[0] = x / a;
    nudge[1] = y / d;
    return true;
  }
}
