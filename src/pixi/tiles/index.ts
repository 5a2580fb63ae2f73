import '../index.ts';
import { tileMaps } from '../../tiles/node-classes.ts';
import { tileSetOf } from '../../tiles/tile-set.ts';
import type { ViewExtra } from '../view-extra.ts';
import { TilePainter } from './tile-painter.ts';
import { freeSheetOf } from './tile-sheet.ts';

export const paintedTileMaps: ViewExtra = {
  ...tileMaps,
  painters: { TileMapLayer: TilePainter, TileMap: TilePainter },
  load: async (asset) => () => {
    const tileSets = [...asset.resources.values()].filter((resource) => resource.isClass('TileSet'));
    for (const tileSet of tileSets) tileSetOf(tileSet).atlases.forEach(freeSheetOf);
  },
};
