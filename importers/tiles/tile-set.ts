/**
 * Bakes a TileSet, with its sources, into the lists that `src/tiles/tile-set.ts` reads. What only the editor uses is left
 * out: patterns, proxies and the terrains' peering bits.
 */
import type { ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { ImportError, type Place } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource, ReferenceTarget } from '../loader.ts';
import { dictionary, type StoredProperties, type Variant } from '../resource.ts';
import { asNumber, asNumbers, asReference } from '../variant.ts';
import { zeroOfType } from './custom-data.ts';
import { Nested } from './nested.ts';

export const GRID_SETTINGS: string[] = ['tile_shape', 'tile_layout', 'tile_offset_axis', 'tile_size', 'uv_clipping'];
const ATLAS_SETTINGS = ['texture', 'margins', 'separation', 'texture_region_size', 'use_texture_padding'];
const LAYOUT_SETTINGS = ['size_in_atlas', 'animation_columns', 'animation_separation', 'animation_speed'];
const TILE_SETTINGS = [
  ...['flip_h', 'flip_v', 'transpose', 'texture_origin', 'modulate', 'material', 'z_index', 'y_sort_origin'],
  ...['terrain_set', 'terrain', 'probability'],
];
const SCENES_SOURCE = 'TileSetScenesCollectionSource';

/** A dictionary without the empty lists, or null if nothing is left. Most tiles have no settings at all. */
export function record(entries: Record<string, Variant>): Variant {
  const kept = Object.entries(entries).filter(([, value]) => !(Array.isArray(value) && value.length === 0));
  return kept.length > 0 ? dictionary(Object.fromEntries(kept)) : null;
}

function seriesOf(nested: Nested, stem: string, place: Place): Nested[] {
  const series = nested.series(stem, LIMITS.tileLayers);
  if (series) return series;
  throw new ImportError(place, `this tile set counts "${stem}" past the limit of ${LIMITS.tileLayers}.`);
}

function collisionPolygons(tile: Nested): Variant[] {
  return tile.numbered('physics_layer_').flatMap(([layer, physics]) => {
    const motion = Object.entries(physics.pick('linear_velocity', 'angular_velocity')).filter(
      ([, value]) => asNumber(value) || asNumbers(value)?.some(Boolean),
    );
    return physics
      .numbered('polygon_')
      .map(([, polygon]) =>
        record({ layer, ...polygon.pick('points', 'one_way', 'one_way_margin'), ...Object.fromEntries(motion) }),
      );
  });
}

function occluders(tile: Nested): Variant[] {
  return tile.numbered('occlusion_layer_').flatMap(([layer, occlusion]) => {
    // Before Godot 4.4 a tile had one polygon for each layer, with no number.
    const holders = [occlusion, ...occlusion.numbered('polygon_').map(([, holder]) => holder)];
    return holders
      .filter((holder) => holder.get('polygon'))
      .map((holder) => record({ layer, ...holder.pick('polygon') }));
  });
}

function bakeAlternative(tile: Nested): Variant {
  const oldOrigin = tile.get('texture_offset');
  return record({
    ...(oldOrigin && { texture_origin: oldOrigin }),
    ...tile.pick(...TILE_SETTINGS, ...tile.numbered('custom_data_').map(([layer]) => `custom_data_${layer}`)),
    collision_polygons: collisionPolygons(tile),
    occluders: occluders(tile),
  });
}

function bakeTile(coords: number[], tile: Nested, place: Place): Variant {
  const frames = seriesOf(tile, 'animation_frame_', place);
  const frameCount = Math.min(
    Math.max(asNumber(tile.get('animation_frames_count')) || 0, frames.length),
    LIMITS.tileLayers,
  );
  const durations = Array.from({ length: frameCount }, (_, i) => frames[i]?.get('duration') ?? 1);
  const layout = record({ ...tile.pick(...LAYOUT_SETTINGS, 'animation_mode'), durations });
  const alternatives = new Map([[0, new Nested()], ...tile.numbered('')]);
  return [...coords, layout, ...[...alternatives].flatMap(([id, data]) => [id, bakeAlternative(data)])];
}

function bakeAtlas({ properties, place }: LoadedResource): Record<string, Variant> {
  const source = Nested.of(properties);
  const tiles = [...source.children].flatMap(([name, tile]) =>
    /^\d{1,4}:\d{1,4}$/.test(name) ? [bakeTile(name.split(':').map(Number), tile, place)] : [],
  );
  return { ...source.pick(...ATLAS_SETTINGS), tiles };
}

function scenesOf({ properties }: LoadedResource, context: Context): Map<number, ReferenceTarget> {
  const scenes = new Map<number, ReferenceTarget>();
  for (const [id, entry] of Nested.of(properties).children.get('scenes')?.numbered('') ?? []) {
    const reference = asReference(entry.get('scene'));
    if (reference) scenes.set(id, context.loader.target(reference));
  }
  return scenes;
}

/** A source that is missing or broken is reported, and the others are kept. */
function sourcesOf(tileSet: Nested, context: Context): [number, LoadedResource][] {
  return (tileSet.children.get('sources')?.numbered('') ?? []).flatMap(([id, { value }]) => {
    const source = context.tolerate(() => context.follow(value));
    if (!source) return [];
    context.spend(source.properties.size);
    if (source.type === 'TileSetAtlasSource' || source.type === SCENES_SOURCE) return [[id, source]];
    context.warn(source.place, `this ${source.type} is used as a source of tiles, and is left out.`);
    return [];
  });
}

/** By the id of each source of scenes, its scenes by theirs. */
export function sceneTilesOf(tileSet: LoadedResource, context: Context): Map<number, Map<number, ReferenceTarget>> {
  const sources = sourcesOf(Nested.of(tileSet.properties), context).filter(([, { type }]) => type === SCENES_SOURCE);
  return new Map(sources.map(([id, source]) => [id, scenesOf(source, context)]));
}

function bakeSource(id: number, source: LoadedResource, context: Context): Variant {
  if (source.type !== SCENES_SOURCE) return record({ id, ...context.tolerate(() => bakeAtlas(source)) });
  const scenes = [...scenesOf(source, context)].map(([sceneId, { key }]) => record({ id: sceneId, path: key }));
  return record({ id, scenes });
}

export function bakeTileSet({ properties, place }: LoadedResource, context: Context): ResourceContent {
  const tileSet = Nested.of(properties);
  const layers = (stem: string): Nested[] => context.tolerate(() => seriesOf(tileSet, stem, place)) ?? [];
  const lists = {
    physics_layers: layers('physics_layer_').map((layer) =>
      record(layer.pick('collision_layer', 'collision_mask', 'physics_material')),
    ),
    occlusion_layers: layers('occlusion_layer_').map((layer) => record(layer.pick('light_mask'))),
    custom_data_layers: layers('custom_data_layer_').map((layer) =>
      dictionary({ ...layer.pick('name'), default: zeroOfType(asNumber(layer.get('type'))) }),
    ),
    sources: sourcesOf(tileSet, context).map(([id, source]) => bakeSource(id, source, context)),
  };
  const baked: StoredProperties = new Map([
    ...Object.entries(tileSet.pick(...GRID_SETTINGS)),
    ...Object.entries(lists).filter(([, list]) => list.length > 0),
  ]);
  return { properties: context.properties(baked) };
}
