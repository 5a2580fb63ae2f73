import type { Matrix } from 'pixi.js';
import { clamp } from '../values/approx.ts';
import type { Resource } from '../values/value.ts';
import { CanvasItem } from './canvas-item.ts';
import { PLACE, STYLE } from './changes.ts';
import { MAX_Z } from './draw-order.ts';
import type { NodeItem } from './node-item.ts';

export interface PartOptions {
  /** Where its origin is in the node's space. Under a y-sorted node, it is sorted by this `y`. */
  readonly x?: number;
  readonly y?: number;
  /** Whether it lies in the scene's space instead, and so stays behind when the node moves. */
  readonly inWorldSpace?: boolean;
  /** Is added to the node's `z_index`. */
  readonly zIndex?: number;
  /** The parts of a node are drawn in ascending order of this, and then in the order in which they were added. */
  readonly order?: number;
  /** Whether it is drawn after the node's children, as a scroll bar is. A y-sorted node ignores this. */
  readonly isOverChildren?: boolean;
  /** Red, green, blue and alpha, which multiply the node's colour. */
  readonly modulate?: ArrayLike<number>;
  /** By default it is the node's. */
  readonly material?: Resource;
}

/** A piece of a node that is sorted on its own, as a row of tiles is. It comes after the node and before its children. */
export class Part extends CanvasItem {
  readonly options: PartOptions;
  /** @internal */
  readonly owner: NodeItem;

  /** @internal */
  constructor(owner: NodeItem, options: PartOptions) {
    super(owner.scene, owner);
    this.owner = this.carrier = owner;
    this.options = options;
    // Its painter goes on to set textures, which are sampled as the style says.
    this.restyle();
    this.invalidate(STYLE | PLACE);
  }

  /** @internal */
  globalTransform(out: Matrix): Matrix {
    const { x = 0, y = 0, inWorldSpace } = this.options;
    if (inWorldSpace) return out.set(1, 0, 0, 1, x, y);
    this.owner.globalTransform(out);
    out.tx += out.a * x + out.c * y;
    out.ty += out.b * x + out.d * y;
    return out;
  }

  /** Takes it out of the node, with its drawings. */
  override destroy(): void {
    if (!this.isDestroyed && !this.owner.isDestroyed) this.owner.parts.splice(this.owner.parts.indexOf(this), 1);
    super.destroy();
  }

  /** @internal */
  protected restyle(): void {
    const { style, owner } = this;
    const { modulate, material, zIndex = 0 } = this.options;
    const from = owner.style;
    style.visible = from.visible;
    style.filter = from.filter;
    style.repeat = from.repeat;
    style.lightMask = from.lightMask;
    style.material = material ?? from.material;
    style.z = clamp(from.z + zIndex, -MAX_Z, MAX_Z);
    style.selfModulate.set(from.selfModulate);
    for (let lane = 0; lane < 4; lane++) style.modulate[lane] = from.modulate[lane] * (modulate?.[lane] ?? 1);
    this.layer = owner.layer;
  }
}
