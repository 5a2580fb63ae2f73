import type { Resource } from '../values/value.ts';
import type { Extent } from './cells.ts';
import { placedTiles } from './placed-tiles.ts';
import type { TileMapLayer } from './tile-map-layer.ts';

/** What one polygon of one cell's tile casts shadows with. */
export interface TileOccluder {
  /** An OccluderPolygon2D. */
  readonly polygon: Resource;
  /** From the polygon's space to the layer's, as six numbers. */
  readonly transform: readonly number[];
  readonly lightMask: number;
  /** Godot makes a new polygon for a flipped cell, which is closed and culls neither side, whatever this one says. */
  readonly isFlipped: boolean;
}

/** With an area, in the layer's space, only those of the cells in and next to it. */
export function occludersOf(layer: TileMapLayer, area?: Extent): TileOccluder[] {
  const masks = layer.tileSet?.occlusionMasks ?? [];
  if (masks.length === 0 || !layer.flag('occlusion_enabled', true)) return [];
  return placedTiles(layer, ({ occluders }) => occluders.length > 0, area).flatMap(({ data, transform }) => {
    const isFlipped = transform[0] !== 1 || transform[3] !== 1;
    return data.occluders.flatMap(({ polygon, occlusionLayer }) =>
      polygon && occlusionLayer in masks ? { polygon, transform, lightMask: masks[occlusionLayer], isFlipped } : [],
    );
  });
}
