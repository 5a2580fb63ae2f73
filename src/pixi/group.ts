import { AlphaFilter, type BLEND_MODES, Bounds, ColorMatrixFilter, Container, type Filter, Rectangle } from 'pixi.js';
import { clamp } from '../values/approx.ts';
import type { NodeItem } from './node-item.ts';
import { Drawing, place } from './render/drawing.ts';
import type { Triangles } from './render/triangles.ts';
import { Style } from './style.ts';

/** A group's filter neither blurs nor coarsens what it holds. */
const AS_IT_IS = { resolution: 'inherit', antialias: 'inherit', alpha: 1 } as const;

const UNCOLORED = new Style();

const size = new Float64Array(2);
const bounds = new Bounds();

function fill(drawing: Drawing, { x, y, width, height }: Rectangle | Bounds, margin = 0): void {
  const picture = drawing.clear().setTexture(undefined);
  drawing.triangles.addQuad(picture, [x - margin, y - margin, width + 2 * margin, height + 2 * margin]);
}

/** Holds the containers that are drawn together and then put on the canvas as one. They are not its own. */
export abstract class Group extends Container {
  protected readonly item: NodeItem;

  constructor(item: NodeItem) {
    super({ label: `${item.data.path} (group)` });
    this.item = item;
  }

  /** Takes in the item's style, transform and shape. */
  abstract refresh(blendMode?: BLEND_MODES): void;
}

/** Does a CanvasGroup's work. Godot colours the members by its `modulate`, and then the whole by that again. */
export class CompositeGroup extends Group {
  /** Set while a shader draws the group. That does the colouring, and says how the result is blended. */
  shaderBlendMode: BLEND_MODES | undefined;
  #filter: ColorMatrixFilter | undefined;
  #isFiltered = false;

  refresh(blendMode: BLEND_MODES = 'normal'): void {
    const { shaderBlendMode } = this;
    const { modulate, selfModulate } = shaderBlendMode ? UNCOLORED : this.item.style;
    // Colouring costs a pass of its own, so a plain white group goes without.
    let isFiltered = !!shaderBlendMode || blendMode !== 'normal';
    for (let lane = 0; lane < 4; lane++) isFiltered ||= modulate[lane] * selfModulate[lane] !== 1;
    if (isFiltered) {
      this.#filter ??= new ColorMatrixFilter(AS_IT_IS);
      this.#filter.blendMode = shaderBlendMode ?? blendMode;
      for (let lane = 0; lane < 4; lane++) this.#filter.matrix[lane * 6] = modulate[lane] * selfModulate[lane];
    }
    if (isFiltered !== this.#isFiltered) this.filters = isFiltered ? this.#filter : null;
    this.#isFiltered = isFiltered;
  }

  override destroy(): void {
    super.destroy();
    this.#filter?.destroy();
  }
}

/**
 * Does `clip_children`. After the members comes a sheet with the node's shape cut out of it, which erases what it covers.
 * Pixi's own alpha masks would be simpler, but go wrong inside a filter and under `cacheAsTexture`.
 */
export class ShapeClip extends Group {
  /** Draws the node's own triangles, so it has to hear when they change. */
  readonly hole: Drawing;
  readonly #paper: Drawing;
  readonly #sheet: Container;
  readonly #filters: Filter[] = [new AlphaFilter(AS_IT_IS), new AlphaFilter({ ...AS_IT_IS, blendMode: 'erase' })];
  readonly #area = new Rectangle();

  constructor(item: NodeItem) {
    super(item);
    this.#paper = this.#stencil();
    this.hole = this.#stencil(item.drawing().triangles);
    this.hole.element.ownBlendMode = 'erase';
    this.#sheet = this.addChild(new Container({ children: [this.#paper, this.hole], filters: this.#filters[1] }));
    this.#paper.measurable = false;
    this.filters = this.#filters[0];
    this.filterArea = this.#sheet.filterArea = this.#area;
  }

  refresh(): void {
    const { item, hole } = this;
    const area = this.#area;
    place(hole, item);
    hole.element.gain[3] = clamp(item.style.modulate[3] * item.style.selfModulate[3], 0, 1);
    hole.changed();
    bounds.clear().addBounds(hole.bounds, hole.localTransform);
    area.copyFromBounds(bounds);
    // Pixi rounds a filter's area outwards, and a turned view makes it larger still.
    fill(this.#paper, area, Math.max(area.width, area.height));
  }

  override destroy(): void {
    super.destroy();
    this.#sheet.destroy({ children: true });
    for (const filter of this.#filters) filter.destroy();
  }

  #stencil(triangles?: Triangles): Drawing {
    const drawing = new Drawing(this.item, triangles);
    drawing.element.isStencil = true;
    return drawing;
  }
}

/** Does `clip_contents`. As in Godot, a control that is turned clips to the upright rectangle around it. */
export class RectangleClip extends Group {
  readonly #stencil: Drawing;

  constructor(item: NodeItem) {
    super(item);
    this.mask = this.#stencil = this.addChild(new Drawing(item));
    this.refresh();
  }

  refresh(): void {
    const { item } = this;
    const { localTransform } = this.#stencil;
    item.scene.properties.vector(size, item.data, 'size');
    bounds.clear().addFrame(0, 0, size[0], size[1], item.globalTransform(localTransform));
    localTransform.identity();
    fill(this.#stencil, bounds);
  }

  override destroy(): void {
    this.mask = null;
    super.destroy();
    this.#stencil.destroy();
  }
}
