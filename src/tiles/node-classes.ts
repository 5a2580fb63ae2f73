import { fail } from '../base/errors.ts';
import type { Extra, NodeClass, NodeMethod } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Value } from '../values/value.ts';
import { MOST_LAYERS } from './packed-cells.ts';
import { TileMapLayer, usedRectOf } from './tile-map-layer.ts';

/** A node's layers. A TileMapLayer has one. */
type TileLayers = readonly TileMapLayer[];

/** Godot's names for the methods that a TileMap takes a layer's index for. */
const CELL_METHODS = {
  set_cell: 'setCell',
  erase_cell: 'eraseCell',
  get_cell_source_id: 'getCellSourceId',
  get_cell_atlas_coords: 'getCellAtlasCoords',
  get_cell_alternative_tile: 'getCellAlternativeTile',
  get_cell_tile_data: 'getCellTileData',
  is_cell_flipped_h: 'isCellFlippedH',
  is_cell_flipped_v: 'isCellFlippedV',
  is_cell_transposed: 'isCellTransposed',
  get_used_cells: 'getUsedCells',
  get_used_cells_by_id: 'getUsedCellsById',
} as const;

/** These are the same for every layer. */
const GRID_METHODS = {
  local_to_map: 'localToMap',
  map_to_local: 'mapToLocal',
  get_neighbor_cell: 'getNeighborCell',
  get_surrounding_cells: 'getSurroundingCells',
} as const;

/** The properties that each layer of a TileMap has, with their defaults. */
const LAYER_PROPERTIES: Record<string, Value> = {
  name: '',
  enabled: true,
  modulate: [1, 1, 1, 1],
  y_sort_enabled: false,
  y_sort_origin: 0,
  z_index: 0,
};

/** A negative index counts from the last. */
function layerAt(layers: TileLayers, index: Value): TileMapLayer {
  const layer = typeof index === 'number' ? layers.at(index) : undefined;
  return layer ?? fail(`"${layers[0].node.path}" has no layer ${JSON.stringify(index)}. It has ${layers.length}.`);
}

/** Methods that pass their arguments to a layer's own: to the first layer's, or to that which the first argument names. */
function forwarding(
  names: Record<string, keyof TileMapLayer>,
  takesIndex: boolean,
): Record<string, NodeMethod<TileLayers>> {
  const forward =
    (member: keyof TileMapLayer): NodeMethod<TileLayers> =>
    (layers, ...args) => {
      const layer = takesIndex ? layerAt(layers, args.shift() ?? null) : layers[0];
      return (layer[member] as (...args: Value[]) => unknown)(...args);
    };
  return Object.fromEntries(Object.entries(names).map(([name, member]) => [name, forward(member)]));
}

/** The scenes of scene tiles come and go with the tile set, and with being enabled. */
function setAndReplaceScenes(node: SceneNode, name: string, value: Value, layers: TileLayers): void {
  if (node.getStored(name) === value) return;
  node.setStored(name, value);
  for (const { scenes } of layers) scenes.replaceAll();
}

function layerAccessors(): Record<string, NodeMethod<TileLayers>> {
  const methods: Record<string, NodeMethod<TileLayers>> = {};
  for (const [name, byDefault] of Object.entries(LAYER_PROPERTIES)) {
    methods[`${typeof byDefault === 'boolean' ? 'is' : 'get'}_layer_${name}`] = (layers, index) => {
      const { node, prefix } = layerAt(layers, index);
      return node.getStored(prefix + name) ?? structuredClone(byDefault);
    };
    methods[`set_layer_${name}`] = (layers, index, value) => {
      const layer = layerAt(layers, index);
      setAndReplaceScenes(layer.node, layer.prefix + name, value, name === 'enabled' ? [layer] : []);
    };
  }
  return methods;
}

const shared: Omit<NodeClass<TileLayers>, 'name'> = {
  properties: { tile_set: { set: (layers, value) => setAndReplaceScenes(layers[0].node, 'tile_set', value, layers) } },
  serialize(layers, archive) {
    for (let i = 0; i < layers.length; i++) {
      archive.open(i);
      layers[i].cells.serialize(archive);
      archive.close();
    }
  },
  restored(layers) {
    for (let i = 0; i < layers.length; i++) layers[i].scenes.followSnapshot();
  },
};

const tileMapLayer: NodeClass<TileLayers> = {
  ...shared,
  name: 'TileMapLayer',
  create: (node) => [new TileMapLayer(node, '')],
  properties: {
    ...shared.properties,
    enabled: { set: (layers, value) => setAndReplaceScenes(layers[0].node, 'enabled', Boolean(value), layers) },
  },
  methods: forwarding({ ...CELL_METHODS, ...GRID_METHODS, get_used_rect: 'getUsedRect', clear: 'clear' }, false),
};

const tileMap: NodeClass<TileLayers> = {
  ...shared,
  name: 'TileMap',
  create(node) {
    const length = Math.min(Math.max(Number(node.data.get('layer_count')) || 1, 1), MOST_LAYERS);
    return Array.from({ length }, (_, index) => new TileMapLayer(node, `layer_${index}/`));
  },
  methods: {
    ...forwarding({ ...CELL_METHODS, clear_layer: 'clear' }, true),
    ...forwarding(GRID_METHODS, false),
    ...layerAccessors(),
    get_layers_count: (layers) => layers.length,
    get_used_rect: usedRectOf,
    clear(layers) {
      for (const layer of layers) layer.clear();
    },
  },
};

/** Gives each TileMapLayer and TileMap its cells and Godot's methods. A SceneView turns it on by itself. */
export const tileMaps: Extra = { name: 'tile maps', classes: [tileMapLayer, tileMap] };

/** None for a node of another class. It turns `tileMaps` on, if the scene does not use that yet. */
export function layersOf(node: SceneNode): TileLayers {
  const nodeClass = [tileMapLayer, tileMap].find(({ name }) => node.isClass(name));
  if (nodeClass && !node.stateOf(nodeClass)) node.instance.use([tileMaps]);
  return (nodeClass && node.stateOf(nodeClass)) ?? [];
}

/** The cells of a TileMapLayer node, or of one layer of a TileMap. */
export function tileLayerOf(node: SceneNode, index = 0): TileMapLayer {
  const layers = layersOf(node);
  return layers.length > 0 ? layerAt(layers, index) : fail(`"${node.path}" is a ${node.type}, not a tile map.`);
}
