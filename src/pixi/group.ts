import { AlphaMask, type BLEND_MODES, ColorMatrixFilter, Container } from 'pixi.js';
import { clamp } from '../values/approx.ts';
import type { CanvasItem } from './canvas-item.ts';
import { Drawing } from './render/drawing.ts';
import type { Style } from './style.ts';

/** A CanvasGroup is a `composite`. `clip_children` clips to the node's `shape`, and `clip_contents` to its `rectangle`. */
export type GroupKind = 'composite' | 'shape' | 'rectangle';

/** Holds the nodes that are drawn together and then put on the canvas as one. */
export class Group extends Container {
  readonly kind: GroupKind;
  /** What clips them. */
  readonly stencil: Drawing | undefined;
  #filter: ColorMatrixFilter | undefined;
  #isFiltered = false;

  constructor(item: CanvasItem, kind: GroupKind) {
    super({ label: `${item.owner.data.path} (group)` });
    this.kind = kind;
    if (kind === 'composite') return;
    this.stencil = this.addChild(new Drawing(item, kind === 'shape' ? item.drawing().triangles : undefined));
    this.stencil.element.isStencil = kind === 'shape';
    // For a shape, Pixi's own choice of mask would cut by the triangles' outline, as it does for all but sprites.
    if (kind === 'shape') this.addEffect(new AlphaMask({ mask: this.stencil }));
    else this.mask = this.stencil;
  }

  /** Sets the width and height of a `rectangle`. */
  resize(size: Float64Array): void {
    const stencil = this.stencil?.clear();
    stencil?.triangles.addQuad(stencil.setTexture(undefined), [0, 0, size[0], size[1]]);
  }

  /** Godot colours the members by `modulate`, and then the group as a whole by it again. */
  composite({ modulate, selfModulate }: Style, blendMode: BLEND_MODES = 'normal'): void {
    if (this.kind === 'shape' && this.stencil) this.stencil.alpha = clamp(modulate[3] * selfModulate[3], 0, 1);
    if (this.kind !== 'composite') return;
    // Colouring costs a pass of its own, so a plain white group goes without.
    let isFiltered = blendMode !== 'normal';
    for (let lane = 0; lane < 4; lane++) isFiltered ||= modulate[lane] * selfModulate[lane] !== 1;
    if (isFiltered) {
      this.#filter ??= new ColorMatrixFilter({ resolution: 'inherit', antialias: 'inherit' });
      this.#filter.blendMode = blendMode;
      for (let lane = 0; lane < 4; lane++) this.#filter.matrix[lane * 6] = modulate[lane] * selfModulate[lane];
    }
    if (isFiltered !== this.#isFiltered) this.filters = isFiltered ? this.#filter : null;
    this.#isFiltered = isFiltered;
  }

  /** Its members are not its own, and live on. */
  override destroy(): void {
    if (this.destroyed) return;
    this.mask = null;
    super.destroy();
    this.stencil?.destroy();
    this.#filter?.destroy();
  }
}
