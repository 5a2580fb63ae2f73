import { AlphaMask, type BLEND_MODES, ColorMatrixFilter, Container } from 'pixi.js';
import { Drawing } from './render/node-container.ts';
import type { Triangles } from './render/triangles.ts';

/** Holds the nodes that are drawn together and then put on the canvas as one. */
export class Group extends Container {
  /** The shape that clips them, for a node with `clip_children`. */
  readonly stencil: Drawing | undefined;
  #filter: ColorMatrixFilter | undefined;
  #isFiltered = false;

  constructor(label: string, clip: Triangles | undefined) {
    super({ label });
    if (!clip) return;
    this.stencil = this.addChild(new Drawing(clip, 'stencil'));
    this.stencil.element.isStencil = true;
    // Pixi would cut by the triangles' outline, as it does for all but sprites.
    this.addEffect(new AlphaMask({ mask: this.stencil }));
  }

  /** Colours a CanvasGroup. That costs a pass of its own, so a plain white one goes without. */
  composite(color: Float64Array, blendMode: BLEND_MODES = 'normal'): void {
    const isFiltered = blendMode !== 'normal' || color[0] !== 1 || color[1] !== 1 || color[2] !== 1 || color[3] !== 1;
    if (isFiltered) {
      this.#filter ??= new ColorMatrixFilter({ resolution: 'inherit', antialias: 'inherit' });
      this.#filter.blendMode = blendMode;
      for (let channel = 0; channel < 4; channel++) this.#filter.matrix[channel * 6] = color[channel];
    }
    if (isFiltered !== this.#isFiltered) this.filters = isFiltered ? this.#filter : null;
    this.#isFiltered = isFiltered;
  }

  /** Its members are not its own, and live on. */
  override destroy(): void {
    super.destroy();
    this.stencil?.destroy();
    this.#filter?.destroy();
  }
}
