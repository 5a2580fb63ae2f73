import { UnknownNameError } from '../base/errors.ts';
import type { Resource, Value } from '../values/value.ts';
import type { Baked } from './baked.ts';
import type { Pair } from './cell.ts';
import type { AtlasTile, TileSet } from './tile-set.ts';

/** A collision polygon, around the centre of its cell. */
export interface TilePolygon {
  readonly physicsLayer: number;
  readonly points: readonly Pair[];
  readonly oneWay: boolean;
  readonly oneWayMargin: number;
  readonly linearVelocity: Pair;
  readonly angularVelocity: number;
}

export interface TileOccluderPolygon {
  readonly occlusionLayer: number;
  /** An OccluderPolygon2D. */
  readonly polygon: Resource | undefined;
}

const WHITE = [1, 1, 1, 1];

/** One alternative of a tile, as `get_cell_tile_data` gives it. Every copy of the scene shares it, and it never changes. */
export class TileData {
  readonly flipH: boolean;
  readonly flipV: boolean;
  readonly transpose: boolean;
  readonly textureOrigin: readonly number[];
  readonly modulate: readonly number[];
  readonly material: Resource | null;
  readonly zIndex: number;
  readonly ySortOrigin: number;
  readonly terrainSet: number;
  readonly terrain: number;
  readonly probability: number;
  /** @internal */
  readonly tile: AtlasTile;
  /** @internal */
  readonly polygons: readonly TilePolygon[];
  /** @internal */
  readonly occluders: readonly TileOccluderPolygon[];
  readonly #tileSet: TileSet;
  readonly #baked: Baked;

  /** @internal */
  constructor(tileSet: TileSet, tile: AtlasTile, baked: Baked) {
    this.#tileSet = tileSet;
    this.#baked = baked;
    this.tile = tile;
    this.flipH = baked.flag('flip_h');
    this.flipV = baked.flag('flip_v');
    this.transpose = baked.flag('transpose');
    this.textureOrigin = baked.vector('texture_origin');
    this.modulate = baked.vector('modulate', WHITE);
    this.material = baked.resource('material') ?? null;
    this.zIndex = baked.number('z_index');
    this.ySortOrigin = baked.number('y_sort_origin');
    this.terrainSet = baked.number('terrain_set', -1);
    this.terrain = baked.number('terrain', -1);
    this.probability = baked.number('probability', 1);
    this.polygons = baked.records('collision_polygons').map((polygon) => ({
      physicsLayer: polygon.number('layer'),
      points: polygon.points('points'),
      oneWay: polygon.flag('one_way'),
      oneWayMargin: polygon.number('one_way_margin', 1),
      linearVelocity: polygon.vector('linear_velocity'),
      angularVelocity: polygon.number('angular_velocity'),
    }));
    this.occluders = baked.records('occluders').map((occluder) => ({
      occlusionLayer: occluder.number('layer'),
      polygon: occluder.resource('polygon'),
    }));
  }

  hasCustomData(layerName: string): boolean {
    return this.#tileSet.customDataNames.includes(layerName);
  }

  /** A tile that was given no value has the zero of the layer's type. */
  getCustomData<T extends Value = Value>(layerName: string): T {
    const names = this.#tileSet.customDataNames;
    if (!names.includes(layerName)) throw new UnknownNameError('custom data layer', layerName, names);
    return this.getCustomDataByLayerId(names.indexOf(layerName));
  }

  getCustomDataByLayerId<T extends Value = Value>(layerId: number): T {
    const value = this.#baked.value(`custom_data_${layerId}`) ?? this.#tileSet.customDataDefaults[layerId] ?? null;
    return (Array.isArray(value) ? [...value] : value) as T;
  }

  getCollisionPolygonsCount(layerId: number): number {
    return this.#polygonsOn(layerId).length;
  }

  /** Around the cell's centre, and without the cell's flips. */
  getCollisionPolygonPoints(layerId: number, polygonIndex: number): number[][] {
    return this.#polygonsOn(layerId)[polygonIndex]?.points.map((point) => [...point]) ?? [];
  }

  isCollisionPolygonOneWay(layerId: number, polygonIndex: number): boolean {
    return this.#polygonsOn(layerId)[polygonIndex]?.oneWay ?? false;
  }

  #polygonsOn(layerId: number): TilePolygon[] {
    return this.polygons.filter(({ physicsLayer }) => physicsLayer === layerId);
  }
}
