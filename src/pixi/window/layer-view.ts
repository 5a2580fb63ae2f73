import { Container } from 'pixi.js';
import { NodeContainer } from '../render/drawing.ts';

/** How many containers a render group may have before it is cut into bands of half as many. */
const MOST = 512;
const HALF = MOST / 2;

/**
 * Holds the containers of one canvas layer. Pixi uploads a whole render group again for any change in it, and rebuilds it
 * for any spawn, so a large layer is cut into bands. Each is a render group for one range of `zIndex`.
 */
export class CanvasLayerView extends NodeContainer {
  /** In ascending order. A band's own `zIndex` is where its range starts. A small layer has none. */
  #bands: Container[] = [];

  holderOf(zIndex: number): Container {
    const bands = this.#bands;
    let i = bands.length - 1;
    while (i > 0 && bands[i].zIndex > zIndex) i--;
    return i < 0 ? this : bands[i];
  }

  /** Cuts the bands that have grown too large, and drops those that are empty. */
  balance(): void {
    const bands = this.#bands;
    if (bands.length === 0 && this.children.length > MOST) this.#bands = this.#cut(this, 0);
    for (let i = bands.length - 1; i >= 0; i--) {
      const { length } = bands[i].children;
      if (length > MOST) bands.splice(i + 1, 0, ...this.#cut(bands[i], HALF));
      else if (length === 0 && bands.length > 1) bands.splice(i, 1)[0].destroy();
    }
    // The first band takes all that is below the second, and must not be sorted after the bands that are cut from it.
    if (this.#bands.length > 0) this.#bands[0].zIndex = Number.NEGATIVE_INFINITY;
  }

  /** The containers belong to their items, which may be about to move to another layer. */
  override destroy(): void {
    for (const band of this.#bands.splice(0)) band.destroy();
    super.destroy();
  }

  /** Moves all but the first few of its children into new bands. */
  #cut(full: Container, kept: number): Container[] {
    full.sortChildren();
    const moved = full.children.slice(kept);
    full.removeChildren(kept);
    return Array.from({ length: Math.ceil(moved.length / HALF) }, (_, i) => {
      const children = moved.slice(i * HALF, (i + 1) * HALF);
      return this.addChild(new Container({ isRenderGroup: true, zIndex: children[0].zIndex, children }));
    });
  }
}
