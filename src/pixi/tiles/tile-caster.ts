import type { Bounds } from 'pixi.js';
import type { Occluder } from '../../lights/occluder.ts';
import { emptyExtent } from '../../tiles/cells.ts';
import { occludersOf } from '../../tiles/occluders.ts';
import type { TileMapLayer } from '../../tiles/tile-map-layer.ts';
import type { Caster } from '../lights/casters.ts';
import type { NodeItem } from '../node-item.ts';

/** How much is listed beyond each side of what was asked for, as a share of its size. */
const SPARE = 1 / 4;

/** The occluders of one layer that are near the lights. They are listed again only once the lights have moved away. */
export class TileCaster implements Caster {
  readonly item: NodeItem;
  readonly #layer: TileMapLayer;
  #occluders: Occluder[] = [];
  #listed = emptyExtent();
  #version = -1;

  constructor(layer: TileMapLayer, item: NodeItem) {
    this.#layer = layer;
    this.item = item;
  }

  invalidate(): void {
    this.#version = -1;
  }

  occludersIn({ minX, minY, maxX, maxY }: Bounds): readonly Occluder[] {
    const { left, top, right, bottom } = this.#listed;
    const { version } = this.#layer.cells;
    if (version === this.#version && minX >= left && minY >= top && maxX <= right && maxY <= bottom)
      return this.#occluders;
    const [spareX, spareY] = [(maxX - minX) * SPARE, (maxY - minY) * SPARE];
    this.#version = version;
    this.#listed = { left: minX - spareX, top: minY - spareY, right: maxX + spareX, bottom: maxY + spareY };
    this.#occluders = occludersOf(this.#layer, this.#listed);
    return this.#occluders;
  }
}
