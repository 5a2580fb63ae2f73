import type { ValueJson } from '../../src/format/value-schema.ts';
import { packCells } from '../../src/tiles/packed-cells.ts';
import type { ClassConverter, SourceNode } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { weigh } from '../convert/values.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { upgradeTileMap } from './godot3.ts';
import { isGodot3TileMap, readCells } from './read-cells.ts';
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
  const layers = readCells(node, context.warn);
  const tileSet = node.properties.get('tile_set');
  if (isGodot3TileMap(node))
    Object.assign(properties, upgradeTileMap(node, layers.get('layer_0/') ?? new Map(), context));
  else if (tileSet) properties.tile_set = context.value(tileSet);
  for (const [prefix, cells] of layers) {
    const packed = packCells(cells);
    context.spend(cells.size + weigh(packed));
    properties[`${prefix}packed_cells`] = packed;
  }
  return properties;
}

export const tileMaps: ClassConverter = {
  classes: ['TileMapLayer', 'TileMap'],
  replaces: /^((layer_\d+\/)?tile_(map_)?data|cell_quadrant_size|tile_set)$/,
  node: convertLayers,
};

export const tileSets: ClassConverter = { classes: ['TileSet'], resource: bakeTileSet };
