import type { ValueJson } from '../../src/format/value-schema.ts';
import { packCells } from '../../src/tiles/packed-cells.ts';
import type { ClassConverter, SourceNode } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { weigh } from '../convert/values.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { readCells } from './read-cells.ts';
import { bakeTileSet } from './tile-set.ts';

/** A TileMap has as many layers as its properties mention, and at least one. */
function layerCount({ properties, place }: SourceNode): number {
  let count = 1;
  for (const name of properties.keys()) count = Math.max(count, Number(/^layer_(\d+)\//.exec(name)?.[1] ?? 0) + 1);
  if (count > LIMITS.tileLayers) throw new ImportError(place, `this TileMap has over ${LIMITS.tileLayers} layers.`);
  return count;
}

function convertLayers(node: SourceNode, context: Context): Record<string, ValueJson> {
  const properties: Record<string, ValueJson> = {};
  if (node.type === 'TileMap') {
    properties.layer_count = layerCount(node);
    const oldQuadrantSize = node.properties.get('cell_quadrant_size');
    if (oldQuadrantSize) properties.rendering_quadrant_size = context.value(oldQuadrantSize);
  }
  for (const [prefix, cells] of readCells(node, context.warn)) {
    const packed = packCells(cells);
    context.spend(cells.size + weigh(packed));
    properties[`${prefix}packed_cells`] = packed;
  }
  return properties;
}

export const tileMaps: ClassConverter = {
  classes: ['TileMapLayer', 'TileMap'],
  replaces: /^((layer_\d+\/)?tile_(map_)?data|cell_quadrant_size)$/,
  node: convertLayers,
};

export const tileSets: ClassConverter = { classes: ['TileSet'], resource: bakeTileSet };
