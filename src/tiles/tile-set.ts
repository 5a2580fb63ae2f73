/** A TileSet resource, read once for all the copies of its asset. `importers/tiles/tile-set.ts` bakes what is read here. */
import { memoize } from '../base/memoize.ts';
import type { Resource, Value } from '../values/value.ts';
import { Baked } from './baked.ts';
import { type Cell, type Pair, TRANSFORM_BITS } from './cell.ts';
import { Grid } from './grid.ts';
import { TileData } from './tile-data.ts';

const RANDOM_START_TIMES = 1;
const VERTICAL_AXIS = 1;

/** A picture that is cut into a grid of tiles. */
export interface Atlas {
  readonly texture: Resource | undefined;
  readonly margins: Pair;
  readonly separation: Pair;
  /** The size of one square of the grid, in pixels. */
  readonly regionSize: Pair;
  /** Whether a tile is kept from bleeding into those beside it in the picture. */
  readonly usesPadding: boolean;
  readonly tiles: AtlasTile[];
}

/** The part of an atlas that a tile's alternatives share. Its place and sizes are in squares of the atlas's grid. */
export interface AtlasTile {
  readonly atlas: Atlas;
  readonly coords: Pair;
  readonly size: Pair;
  /** How many frames lie in a row. With 0, all do. */
  readonly columns: number;
  readonly frameSeparation: Pair;
  /** In seconds, one for each frame. */
  readonly durations: readonly number[];
  readonly startsAtRandom: boolean;
}

export interface PhysicsLayer {
  readonly collisionLayer: number;
  readonly collisionMask: number;
  readonly material: Resource | undefined;
}

function readAtlas(source: Baked, clipsUvs: boolean): Atlas {
  return {
    texture: source.resource('texture'),
    margins: source.wholePair('margins', [0, 0], 0),
    separation: source.wholePair('separation', [0, 0], 0),
    regionSize: source.wholePair('texture_region_size', [16, 16], 1),
    usesPadding: clipsUvs || source.flag('use_texture_padding', true),
    tiles: [],
  };
}

function readTile(atlas: Atlas, coords: Pair, layout: Baked): AtlasTile {
  const positive = (value: Value): number => (typeof value === 'number' && value > 0 ? value : 1);
  const speed = positive(layout.number('animation_speed'));
  const durations = layout.list('durations').map((duration) => positive(duration) / speed);
  return {
    atlas,
    coords,
    size: layout.wholePair('size_in_atlas', [1, 1], 1),
    columns: Math.max(Math.trunc(layout.number('animation_columns')), 0),
    frameSeparation: layout.wholePair('animation_separation', [0, 0], 0),
    durations: durations.length > 0 ? durations : [1],
    startsAtRandom: layout.number('animation_mode') === RANDOM_START_TIMES,
  };
}

function idOf(source: Value, atlasX: Value, atlasY: Value, alternative: Value): string {
  return `${source} ${atlasX} ${atlasY} ${alternative}`;
}

export function gridOf(tileSet: Baked): Grid {
  const isVertical = tileSet.number('tile_offset_axis') === VERTICAL_AXIS;
  const tileSize = tileSet.wholePair('tile_size', [16, 16], 1);
  return new Grid(
    tileSet.number('tile_shape'),
    tileSet.number('tile_layout'),
    isVertical,
    tileSize,
    tileSet.vector('grid_origin'),
  );
}

export class TileSet {
  readonly grid: Grid;
  readonly atlases: Atlas[] = [];
  /** Every alternative of every tile. */
  readonly tiles: TileData[] = [];
  readonly physicsLayers: readonly PhysicsLayer[];
  /** The `light_mask` of each occlusion layer. */
  readonly occlusionMasks: readonly number[];
  readonly customDataNames: readonly string[];
  readonly customDataDefaults: readonly Value[];
  readonly #tilesById = new Map<string, TileData>();
  readonly #scenesById = new Map<string, string>();

  constructor(resource: Resource) {
    const baked = new Baked(resource);
    this.grid = gridOf(baked);
    this.physicsLayers = baked.records('physics_layers').map((layer) => ({
      collisionLayer: layer.number('collision_layer', 1),
      collisionMask: layer.number('collision_mask', 1),
      material: layer.resource('physics_material'),
    }));
    this.occlusionMasks = baked.records('occlusion_layers').map((layer) => layer.number('light_mask', 1));
    const customData = baked.records('custom_data_layers');
    this.customDataNames = customData.map((layer) => `${layer.value('name') ?? ''}`);
    this.customDataDefaults = customData.map((layer) => layer.value('default') ?? null);
    for (const source of baked.records('sources')) {
      const id = source.number('id');
      for (const scene of source.records('scenes')) {
        this.#scenesById.set(idOf(id, 0, 0, scene.number('id')), `${scene.value('path')}`);
      }
      if (source.list('tiles').length > 0) this.#addAtlas(id, source, baked.flag('uv_clipping'));
    }
  }

  /** The data of a cell's tile, if that is in one of the atlases. Most cells share their `Cell`, so this is remembered. */
  readonly tileOf: (cell: Cell) => TileData | undefined = memoize(({ source, atlasX, atlasY, alternative }: Cell) =>
    this.#tilesById.get(idOf(source, atlasX, atlasY, alternative & ~TRANSFORM_BITS)),
  );

  get hasScenes(): boolean {
    return this.#scenesById.size > 0;
  }

  /** The path of the scene that a cell stands for, if it is a scene tile. */
  sceneOf({ source, atlasX, atlasY, alternative }: Cell): string | undefined {
    if (!this.hasScenes) return undefined;
    return this.#scenesById.get(idOf(source, atlasX, atlasY, alternative & ~TRANSFORM_BITS));
  }

  /** Each tile is a list: its x and y, its layout, and then an id and the data of each alternative. */
  #addAtlas(id: number, source: Baked, clipsUvs: boolean): void {
    const atlas = readAtlas(source, clipsUvs);
    this.atlases.push(atlas);
    for (const entry of source.list('tiles')) {
      const [x, y, layout, ...alternatives]: Value[] = Array.isArray(entry) ? entry : [];
      if (!Number.isInteger(x) || !Number.isInteger(y)) continue;
      const tile = readTile(atlas, [x, y] as Pair, new Baked(layout));
      atlas.tiles.push(tile);
      for (let i = 0; i < alternatives.length; i += 2) {
        const data = new TileData(this, tile, new Baked(alternatives[i + 1]));
        this.tiles.push(data);
        this.#tilesById.set(idOf(id, x, y, alternatives[i]), data);
      }
    }
  }
}

export const tileSetOf: (resource: Resource) => TileSet = memoize((resource) => new TileSet(resource));
