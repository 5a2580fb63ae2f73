import { Rectangle } from 'pixi.js';
import { layersOf } from '../../tiles/node-classes.ts';
import { Casters } from '../lights/casters.ts';
import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';
import { TileLayerView } from './layer-view.ts';
import { TileCaster } from './tile-caster.ts';

const NO_INDICES = new Uint32Array();

const screen = new Rectangle();

/** Draws a TileMapLayer, or the layers of a TileMap. */
export class TilePainter extends Painter {
  readonly #layers = layersOf(this.node);
  readonly #views = this.#layers.map((layer) => new TileLayerView(layer, this.item));
  readonly #casters = this.#layers.map((layer) => new TileCaster(layer, this.item));
  #sortsByY = false;

  constructor(item: NodeItem) {
    super(item);
    for (const caster of this.#casters) item.canvas.plugin(Casters).add(caster);
  }

  paint(): void {
    this.#sortsByY = this.item.sortsByY;
    for (const view of this.#views) view.readSettings();
    for (const caster of this.#casters) caster.invalidate();
    this.#markBounds();
  }

  override update(): void {
    const { item } = this;
    const views = this.#views;
    if (item.sortsByY !== this.#sortsByY) this.paint();
    item.visibleRect(screen);
    let hasPainted = false;
    for (let i = 0; i < views.length; i++) hasPainted = views[i].update(screen) || hasPainted;
    if (!hasPainted) return;
    item.reorderParts(views.flatMap(({ parts }) => parts));
    this.#markBounds();
  }

  override destroy(): void {
    for (const caster of this.#casters) this.item.canvas.plugin(Casters).remove(caster);
  }

  /** Only what is near the screen has triangles. Vertices without any stand for the rest, so that `getBounds` has it all. */
  #markBounds(): void {
    const corners: number[] = [];
    for (const layer of this.#layers) {
      const grid = layer.flag('enabled', true) ? layer.tileSet?.grid : undefined;
      const { left, top, right, bottom } = layer.cells.reach;
      if (!grid || left > right) continue;
      for (const x of [left, right]) {
        for (const y of [top, bottom]) {
          for (const side of [-0.5, 0.5]) {
            corners.push(grid.centerX(x, y) + side * grid.width, grid.centerY(x, y) + side * grid.height);
          }
        }
      }
    }
    const { triangles } = this.item.drawing().clear();
    triangles.resize(corners.length / 2);
    triangles.positions.set(corners);
    triangles.indices = NO_INDICES;
  }
}
