import type { SceneNode } from '../nodes/scene-node.ts';
import { transformsOf } from '../nodes/transforms.ts';
import type { Asset } from '../scene/asset.ts';
import { createPlacement } from '../values/matrix.ts';
import { type Cell, keyOf, sameCell, xOf, yOf } from './cell.ts';
import { placeInCell } from './scene-placement.ts';
import type { TileMapLayer } from './tile-map-layer.ts';

/**
 * The nodes that stand for a layer's scene tiles. Those of the file's cells are part of the asset, since conversion
 * instantiates them. Those that the game sets are scenes that are added under the layer's node.
 */
export class SceneTiles {
  /** What can be added, by the path of its scene. */
  readonly assets: Map<string, Asset> = new Map();
  readonly #layer: TileMapLayer;
  /** By the keys of their cells: the names of the asset's nodes, and the roots of the added scenes. */
  readonly #stored = new Map<number, string>();
  readonly #added = new Map<number, { cell: Cell; root: SceneNode }>();

  constructor(layer: TileMapLayer) {
    this.#layer = layer;
    const stored = layer.node.data.get(`${layer.prefix}scene_tiles`);
    for (const entry of Array.isArray(stored) ? stored : []) {
      if (Array.isArray(entry)) this.#stored.set(keyOf(entry[0], entry[1]), `${entry[2]}`);
    }
  }

  /** Frees the node that a cell had, and adds the one that it now calls for. */
  replace(key: number): void {
    this.#free(key);
    this.#add(key);
  }

  replaceAll(): void {
    for (const key of [...this.#stored.keys(), ...this.#added.keys()]) this.#free(key);
    if (this.#layer.tileSet?.hasScenes) for (const key of this.#layer.cells.keys()) this.#add(key);
  }

  /** A snapshot knows which of the asset's nodes are freed, but it does not hold added scenes. */
  followSnapshot(): void {
    const { cells, tileSet } = this.#layer;
    if (!tileSet?.hasScenes) return;
    for (const [key, { cell, root }] of this.#added) {
      if (sameCell(cell, cells.atKey(key))) continue;
      root.queueFree();
      this.#added.delete(key);
    }
    for (const key of cells.editedKeys()) if (!this.#added.has(key)) this.#add(key);
  }

  #free(key: number): void {
    const name = this.#stored.get(key);
    if (name !== undefined) this.#layer.node.getNodeOrNull(name)?.queueFree();
    this.#added.get(key)?.root.queueFree();
    this.#added.delete(key);
  }

  #add(key: number): void {
    const { node, cells, tileSet } = this.#layer;
    const cell = cells.atKey(key);
    const path = tileSet?.sceneOf(cell);
    if (!tileSet || path === undefined || !this.#layer.flag('enabled', true)) return;
    const scene = this.assets.get(path)?.instantiate();
    if (!scene) {
      node.instance.template.warn(
        `The scene tile "${path}" is not placed. Give its asset to the layer's addSceneAsset.`,
      );
      return;
    }
    const root = scene.node('.');
    const [x, y] = [xOf(key), yOf(key)];
    if (root.isClass('Node2D')) {
      const transforms = transformsOf(scene.instance);
      transforms.refresh();
      const placement = transforms.getLocal(createPlacement(), root.data);
      placeInCell(placement, tileSet.grid, x, y, cell);
      transforms.setLocal(root.data, placement);
    }
    node.addChild(scene);
    // A control's position follows from its anchors, so it is known only under its parent.
    if (root.isClass('Control')) {
      const [left, top] = root.get<number[]>('position');
      root.set('position', [left + tileSet.grid.centerX(x, y), top + tileSet.grid.centerY(x, y)]);
    }
    this.#added.set(key, { cell, root });
  }
}
