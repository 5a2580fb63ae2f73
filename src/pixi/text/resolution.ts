/** Text is rasterised anew once it is this much larger or smaller on screen, while its scale is still changing. */
const [MOST_STRETCH, MOST_SHRINK] = [1.2, 0.6];
/** A changing scale is rounded up to one of so many steps an octave, so that a zoom reuses its glyphs. */
const STEPS_PER_OCTAVE = 2;
const [LEAST, MOST] = [1 / 8, 1024];
/** Scales that differ only by rounding, as a turning node's do, count as one. */
const PRECISION = 1024;
/** What a physics step moves stands still for a few renders of a fast screen, and that must not count as rest. */
export const RENDERS_TO_REST = 5;

/** How many pixels of a glyph's image cover one unit of a node. At rest, they match those of the screen. */
export class Resolution {
  value = 1;
  #lastScale: number | undefined;
  #stillRenders = RENDERS_TO_REST;

  /** Is given the node's scale on screen before each render. Returns whether the value has changed. */
  follow(pixelScale: number): boolean {
    const scale = Math.min(Math.max(Math.round(pixelScale * PRECISION) / PRECISION || 0, LEAST), MOST);
    this.#stillRenders = scale === (this.#lastScale ?? scale) ? this.#stillRenders + 1 : 0;
    const isAtRest = this.#stillRenders >= RENDERS_TO_REST;
    const stretch = scale / this.value;
    this.#lastScale = scale;
    if (stretch === 1 || (!isAtRest && stretch < MOST_STRETCH && stretch > MOST_SHRINK)) return false;
    this.value = isAtRest ? scale : 2 ** (Math.ceil(Math.log2(scale) * STEPS_PER_OCTAVE) / STEPS_PER_OCTAVE);
    return true;
  }
}
