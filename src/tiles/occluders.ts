import { memoize } from '../base/memoize.ts';
import type { Occluder } from '../lights/occluder.ts';
import { pointsOf } from './baked.ts';
import type { Extent } from './cells.ts';
import { placedTiles } from './placed-tiles.ts';
import type { TileMapLayer } from './tile-map-layer.ts';
import type { TileSet } from './tile-set.ts';

/** No occluder reaches further than this from the centre of its cell. */
const reachOf = memoize(({ tiles }: TileSet) => {
  const polygons = tiles.flatMap(({ occluders }) => occluders.map(({ polygon }) => pointsOf(polygon?.get('polygon'))));
  return polygons.flat(2).reduce((most, number) => Math.max(most, Math.abs(number)), 0);
});

/** Those of a layer's tiles that may touch an area of its space. */
export function occludersOf(layer: TileMapLayer, { left, top, right, bottom }: Extent): Occluder[] {
  const { tileSet } = layer;
  if (!tileSet?.occlusionMasks.length || !layer.flag('occlusion_enabled', true)) return [];
  const [masks, reach] = [tileSet.occlusionMasks, reachOf(tileSet)];
  const area = { left: left - reach, top: top - reach, right: right + reach, bottom: bottom + reach };
  return placedTiles(layer, ({ occluders }) => occluders.length > 0, area).flatMap(({ data, transform }) => {
    const isFlipped = transform[0] !== 1 || transform[3] !== 1;
    return data.occluders.flatMap(({ polygon, occlusionLayer: index }) =>
      polygon && index in masks ? { polygon, transform, reach, lightMask: masks[index], isFlipped } : [],
    );
  });
}
