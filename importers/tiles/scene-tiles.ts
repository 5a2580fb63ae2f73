/**
 * Godot instantiates the scene of each scene tile when its layer enters the tree. We do that at conversion, so that those
 * nodes are in the asset like any others: they are typed, they are in snapshots, and the runtime loads no further file.
 */
import { Baked } from '../../src/tiles/baked.ts';
import { type Cell, TRANSFORM_BITS, xOf, yOf } from '../../src/tiles/cell.ts';
import type { Grid } from '../../src/tiles/grid.ts';
import { placeInCell } from '../../src/tiles/scene-placement.ts';
import { gridOf } from '../../src/tiles/tile-set.ts';
import type { Value } from '../../src/values/value.ts';
import { isA } from '../classes.ts';
import type { Context } from '../convert/context.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource, ReferenceTarget } from '../loader.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import { type ResolvedScene, resolveScene, type TreeNode } from '../scene-tree.ts';
import { asFlag, asNumber, asNumbers } from '../variant.ts';
import { readCells } from './read-cells.ts';
import { GRID_SETTINGS, sceneTilesOf } from './tile-set.ts';

/** The properties that move a scene's root into a cell. */
function placementIn(root: TreeNode, grid: Grid, key: number, cell: Cell): StoredProperties {
  const stored = root.merged();
  const number = (name: string): number => asNumber(stored.get(name)) ?? 0;
  if (isA(root.type ?? '', 'Control')) {
    const center = [grid.centerX(xOf(key), yOf(key)), grid.centerY(xOf(key), yOf(key))];
    const offsets = ['offset_left', 'offset_top', 'offset_right', 'offset_bottom'];
    return new Map(offsets.map((name, i) => [name, number(name) + center[i % 2]]));
  }
  if (!isA(root.type ?? '', 'Node2D')) return new Map();
  const [x = 0, y = 0] = asNumbers(stored.get('position')) ?? [];
  const [scaleX = 1, scaleY = 1] = asNumbers(stored.get('scale')) ?? [];
  const placement = Float64Array.of(x, y, number('rotation'), scaleX, scaleY, number('skew'));
  placeInCell(placement, grid, xOf(key), yOf(key), cell);
  const [left, top, rotation, width, height, skew] = placement.map(Math.fround);
  return new Map<string, Variant>([
    ['position', { type: 'Vector2', numbers: [left, top] }],
    ['rotation', rotation],
    ['scale', { type: 'Vector2', numbers: [width, height] }],
    ['skew', skew],
  ]);
}

function gridOfStored({ properties }: LoadedResource): Grid {
  const plain = (value: Variant | undefined): Value => asNumbers(value) ?? asNumber(value) ?? null;
  return gridOf(new Baked(new Map(GRID_SETTINGS.map((name) => [name, plain(properties.get(name))]))));
}

class SceneTileExpander {
  readonly #scene: ResolvedScene;
  readonly #context: Context;
  #nodeCount = 0;

  constructor(scene: ResolvedScene, context: Context) {
    this.#scene = scene;
    this.#context = context;
  }

  /** `within` has the scenes of the scene tiles that this branch lies in. */
  visit(root: TreeNode, within: readonly string[]): void {
    const nodes = [root];
    for (const node of nodes) for (const child of node.children) nodes.push(child);
    this.#nodeCount += nodes.length;
    if (within.length > 0 && this.#nodeCount > LIMITS.nodes) {
      throw new ImportError(this.#scene.root.place, `with its scene tiles, the scene has over ${LIMITS.nodes} nodes.`);
    }
    for (const node of nodes) if (node.type === 'TileMapLayer' || node.type === 'TileMap') this.#expand(node, within);
  }

  #expand(node: TreeNode, within: readonly string[]): void {
    const context = this.#context;
    const properties = node.merged();
    const tileSet = context.tolerate(() => context.follow(properties.get('tile_set'), 'TileSet'));
    const sources = tileSet && sceneTilesOf(tileSet, context);
    if (!tileSet || !sources?.size) return;
    const grid = gridOfStored(tileSet);
    const counts = new Map<string, number>();
    for (const [prefix, cells] of readCells({ type: `${node.type}`, properties, place: node.place }, context.warn)) {
      if (asFlag(properties.get(`${prefix}enabled`)) === false) continue;
      context.spend(cells.size);
      const placed: Variant[] = [];
      for (const [key, cell] of cells) {
        const target = sources.get(cell.source)?.get(cell.alternative & ~TRANSFORM_BITS);
        const root = target && cell.atlasX === 0 && cell.atlasY === 0 ? this.#instantiate(target, within) : undefined;
        if (!root) continue;
        root.layers.push(placementIn(root, grid, key, cell), new Map([['unique_name_in_owner', false]]));
        adopt(node, root, counts);
        placed.push([xOf(key), yOf(key), root.name]);
      }
      if (placed.length > 0) node.layers.push(new Map([[`${prefix}scene_tiles`, placed]]));
    }
  }

  #instantiate(target: ReferenceTarget, within: readonly string[]): TreeNode | undefined {
    const { loader } = this.#context;
    if (within.includes(target.key) || within.length >= LIMITS.nesting) {
      loader.warn(
        target.place,
        `the scene tile ${target.key} lies within itself or too many others, and is left out there.`,
      );
      return undefined;
    }
    const scene = this.#context.tolerate(() => {
      const file = loader.open(target);
      return file && resolveScene(file, loader);
    });
    if (!scene) return undefined;
    for (const connection of scene.connections) this.#scene.connections.push(connection);
    this.visit(scene.root, [...within, target.key]);
    return scene.root;
  }
}

/** Godot calls all but the first of one name `@Node2D@7` or the like. We count them instead: `Coin`, `Coin2`, `Coin3`. */
function adopt(parent: TreeNode, child: TreeNode, counts: Map<string, number>): void {
  const stem = child.name;
  while (parent.child(child.name)) {
    counts.set(stem, (counts.get(stem) ?? 1) + 1);
    child.name = `${stem}${counts.get(stem)}`;
  }
  child.owner = parent.owner ?? parent;
  parent.add(child);
}

export function addSceneTiles(scene: ResolvedScene, context: Context): void {
  new SceneTileExpander(scene, context).visit(scene.root, []);
}
