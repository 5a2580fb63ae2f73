/**
 * Godot 3's tile maps, as Godot 3 shows them. There the map has the grid, and a tile is a region of a picture that hangs
 * from the top left corner of its cell. Each tile becomes an atlas of its own, and its flips become alternatives.
 */
import type { ValueJson } from '../../src/format/value-schema.ts';
import { type Cell, mirrorOf, type Pair, TRANSFORM_FLIP_H } from '../../src/tiles/cell.ts';
import { TILE_SHAPES } from '../../src/tiles/grid.ts';
import type { SourceNode } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { Fields } from '../convert/fields.ts';
import { chunks } from '../convert/values.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource } from '../loader.ts';
import type { Variant } from '../resource.ts';
import { asArray, asMap, asNumber, asNumbers } from '../variant.ts';
import { Nested } from './nested.ts';
import { record } from './tile-set.ts';

const Mode = { square: 0, isometric: 1, custom: 2 } as const;
const HalfOffset = { x: 0, y: 1, none: 2, negativeX: 3, negativeY: 4 } as const;
const Layout = { stacked: 0, stackedOffset: 1, diamondDown: 5 } as const;
const Flip = { h: 1, v: 2, transpose: 4 } as const;

/** Where Godot 3's cells lie, as a grid of Godot 4 that may be moved by half a cell. */
function gridSettings(map: Fields, [width, height]: Pair): Record<string, Variant> {
  if (map.choice('mode', 3) === Mode.isometric) {
    return { tile_shape: TILE_SHAPES.isometric, tile_layout: Layout.diamondDown, grid_origin: [-width / 2, 0] };
  }
  const offset = map.choice('cell_half_offset', 5, HalfOffset.none) ?? HalfOffset.none;
  if (offset === HalfOffset.none) return {};
  const isVertical = offset === HalfOffset.y || offset === HalfOffset.negativeY;
  const back = { tile_layout: Layout.stackedOffset, grid_origin: isVertical ? [0, -height / 2] : [-width / 2, 0] };
  return {
    tile_shape: TILE_SHAPES.halfOffset,
    tile_offset_axis: Number(isVertical),
    ...(offset > HalfOffset.none && back),
  };
}

function applied([a, b, c, d, left = 0, top = 0]: readonly number[], [x, y]: Pair): number[] {
  return [a * x + c * y + left, b * x + d * y + top];
}

function outlineOf({ type, properties, place }: LoadedResource, context: Context): Pair[] {
  const points = (name: string): Pair[] => chunks(asNumbers(properties.get(name)) ?? [], 2);
  if (type === 'ConvexPolygonShape2D') return points('points');
  if (type === 'ConcavePolygonShape2D') return points('segments').filter((_, i) => i % 2 === 0);
  if (type === 'RectangleShape2D') {
    const [x, y] = (points('size')[0] ?? [20, 20]).map((length) => length / 2);
    return chunks([-x, -y, x, -y, x, y, -x, y], 2);
  }
  context.warn(place, `a tile collides by polygons and rectangles alone, so this ${type} is left out.`);
  return [];
}

class TileUpgrade {
  readonly cellSize: Pair;
  readonly #map: Fields;
  readonly #context: Context;
  /** The flips that the map has of each tile. Only those get an alternative. */
  readonly #flips = new Map<string, Set<number>>();

  constructor(map: Fields, cells: Iterable<Cell>, context: Context) {
    this.cellSize = map.vector2('cell_size', [64, 64]) ?? [64, 64];
    this.#map = map;
    this.#context = context;
    for (const { source, atlasX, atlasY, alternative } of cells) {
      const id = `${source} ${atlasX} ${atlasY}`;
      this.#flips.set(id, (this.#flips.get(id) ?? new Set([0])).add(alternative));
    }
  }

  source(id: number, tile: Nested): Variant {
    const [left = 0, top = 0, ...whole] = asNumbers(tile.get('region')) ?? [];
    const auto = asNumber(tile.get('tile_mode')) ? tile.children.get('autotile') : undefined;
    const size = auto ? (asNumbers(auto.get('tile_size')) ?? [64, 64]) : whole;
    const spacing = asNumber(auto?.get('spacing')) ?? 0;
    const [columns, rows] = [0, 1].map((axis) => Math.floor((whole[axis] + spacing) / (size[axis] + spacing)));
    if (!(columns > 0 && rows > 0 && columns * rows <= LIMITS.cells)) {
      throw new ImportError(this.#map.place, `tile ${id} of this map's tile set has no region that we can draw.`);
    }
    const tiles = Array.from({ length: columns * rows }, (_, i) => {
      const coords = [i % columns, Math.floor(i / columns)];
      const flips = [...(this.#flips.get(`${id} ${coords.join(' ')}`) ?? [0])];
      return [...coords, null, ...flips.flatMap((flip) => [flip, this.#alternative(tile, size, flip, auto && coords)])];
    });
    const atlas = { margins: [left, top], separation: [spacing, spacing], texture_region_size: [...size] };
    return record({ id, ...tile.pick('texture'), ...atlas, use_texture_padding: false, tiles });
  }

  /** `coords` names one part of an autotile or of an atlas. */
  #alternative(tile: Nested, size: Pair, flip: number, coords: Pair | undefined): Variant {
    const { cellSize } = this;
    const mirror = mirrorOf(flip * TRANSFORM_FLIP_H);
    const isCentered = this.#map.flag('centered_textures');
    const center = applied(mirror, size).map(
      (length, axis) => (isCentered ? 0 : Math.abs(length) - cellSize[axis]) / 2,
    );
    const toCell = [...mirror, ...center];
    const isThisPart = (at: Variant | undefined): boolean => !coords || `${asNumbers(at)?.slice(0, 2)}` === `${coords}`;
    const depths = asArray(tile.children.get('autotile')?.get('z_index_map')) ?? [];
    const shapes = (asArray(tile.get('shapes')) ?? []).map((entry) => asMap(entry) ?? new Map<string, Variant>());
    this.#context.spend(1 + depths.length + shapes.length);
    const polygons = shapes
      .filter((entry) => isThisPart(entry.get('autotile_coord')))
      .map((entry) => {
        const shape = this.#context.follow(entry.get('shape'));
        const toPicture = asNumbers(entry.get('shape_transform')) ?? [1, 0, 0, 1];
        const points = (shape ? outlineOf(shape, this.#context) : [])
          .map((point) => applied(toPicture, point).map((at, axis) => at - size[axis] / 2))
          .map((point) => applied(toCell, point));
        return record({ points, one_way: entry.get('one_way') ?? false });
      });
    const settings: Record<string, Variant> = {
      flip_h: (flip & Flip.h) > 0,
      flip_v: (flip & Flip.v) > 0,
      transpose: (flip & Flip.transpose) > 0,
      z_index: (asNumber(tile.get('z_index')) ?? 0) + ((coords && asNumbers(depths.find(isThisPart))?.[2]) ?? 0),
    };
    return record({
      ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value)),
      ...tile.pick('modulate', 'material'),
      texture_origin: applied(toCell, asNumbers(tile.get('tex_offset')) ?? [0, 0]).map((at) => -at),
      collision_polygons: polygons,
    });
  }
}

/**
 * Gives the properties that make a Godot 3 TileMap one of Godot 4, and brings its cells into line. The new tile set
 * depends on the map, so each gets its own.
 */
export function upgradeTileMap(
  node: SourceNode,
  cells: Map<number, Cell>,
  context: Context,
): Record<string, ValueJson> {
  const map = new Fields(node, context.warn);
  const stored = context.tolerate(() => context.follow(map.get('tile_set'), 'TileSet'));
  if (!stored) return {};
  const tiles = Nested.of(stored.properties).numbered('');
  if (map.choice('mode', 3) === Mode.custom || map.flag('compatibility_mode')) {
    map.warn("Godot 3's custom grids and compatibility mode are not supported, so tiles may be misplaced.");
  }
  const hasOccluders = ([, tile]: [number, Nested]): boolean =>
    !!tile.get('occluder') || !!asArray(tile.children.get('autotile')?.get('occluder_map'))?.length;
  if (tiles.some(hasOccluders)) map.warn('the tiles of a Godot 3 tile set cast no shadows.');
  // A cell may still name a part of the autotile that it once held, which means nothing for a single tile.
  const singles = new Set(tiles.filter(([, tile]) => !asNumber(tile.get('tile_mode'))).map(([id]) => id));
  for (const [key, cell] of cells) if (singles.has(cell.source)) cells.set(key, { ...cell, atlasX: 0, atlasY: 0 });
  const upgrade = new TileUpgrade(map, cells.values(), context);
  const baked = new Map<string, Variant>([
    ...Object.entries(gridSettings(map, upgrade.cellSize)),
    ['tile_size', [...upgrade.cellSize]],
    ['physics_layers', [record(Nested.of(node.properties).pick('collision_layer', 'collision_mask'))]],
    ['sources', tiles.map(([id, tile]) => context.tolerate(() => upgrade.source(id, tile)) ?? null)],
  ]);
  const make = () => ({ type: 'TileSet', properties: context.properties(baked) });
  return {
    tile_set: context.addResource(`${stored.place.file}::for ${node.path}`, make),
    y_sort_enabled: map.flag('cell_y_sort') ?? false,
    // Godot 3 draws row by row. It sorts a cell by its top, its centre or its bottom, as the origin says.
    'layer_0/y_sort_enabled': true,
    'layer_0/y_sort_origin': (((map.choice('cell_tile_origin', 3) ?? 0) - 1) * upgrade.cellSize[1]) / 2,
  };
}
