import type { Rectangle } from 'pixi.js';
import { type Extent, emptyExtent } from '../../tiles/cells.ts';
import type { TileMapLayer } from '../../tiles/tile-map-layer.ts';
import type { TileSet } from '../../tiles/tile-set.ts';
import { STYLE } from '../changes.ts';
import type { NodeItem } from '../node-item.ts';
import type { Part, PartOptions } from '../part.ts';
import { type Batching, batchesIn, type TileBatch } from './batches.ts';
import { Stamps } from './stamp.ts';
import type { TileRun } from './tile-run.ts';

/** A layer with no more cells than this is drawn whole, so that moving it never costs a repaint. */
const FEW_CELLS = 1024;
/** How much is painted beyond each side of the screen, as a share of its size. */
const SPARE = 1 / 8;
/** After zooming in, so much more than the screen may stay painted. */
const MOST_WASTE = 4;

const EVERYWHERE: Extent = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** All that a layer's triangles depend on, but for its cells. */
interface LayerLook extends Batching {
  readonly tileSet: TileSet | undefined;
  /** Whether its node sorts it as one thing, at the node's origin. */
  readonly sortsWhole: boolean;
  readonly zIndex: number;
  readonly filter: number;
  readonly repeat: number;
}

/** Draws the cells of one layer that are on or near the screen, so its cost does not grow with the map. */
export class TileLayerView {
  /** In the order of drawing. */
  parts: Part[] = [];
  readonly #layer: TileMapLayer;
  readonly #item: NodeItem;
  readonly #modulate = Float64Array.of(1, 1, 1, 1);
  #look: LayerLook | undefined;
  #stamps: Stamps | undefined;
  /** The rectangle that is painted, and the version of the cells that it shows. */
  #painted = emptyExtent();
  #version = -1;
  /** The parts by what they were made for, so that the next paint can use them again. */
  #partsById = new Map<string, Part>();
  #animated: TileRun[] = [];

  constructor(layer: TileMapLayer, item: NodeItem) {
    this.#layer = layer;
    this.#item = item;
  }

  readSettings(): void {
    const [layer, { sortsByY, style, scene }] = [this.#layer, this.#item];
    const look: LayerLook = {
      tileSet: layer.flag('enabled', true) ? layer.tileSet : undefined,
      sortsByY: layer.flag('y_sort_enabled'),
      sortsWhole: sortsByY && !layer.flag('y_sort_enabled'),
      ySortOrigin: Math.trunc(layer.number('y_sort_origin')),
      reversesX: layer.flag('x_draw_order_reversed'),
      quadrantSize: Math.max(Math.trunc(scene.properties.number(layer.node.data, 'rendering_quadrant_size')), 0) || 16,
      zIndex: layer.prefix ? Math.trunc(layer.number('z_index')) : 0,
      filter: style.filter,
      repeat: style.repeat,
    };
    const before = this.#look;
    this.#look = look;
    if (look.tileSet !== before?.tileSet) this.#stamps = look.tileSet && new Stamps(look.tileSet, scene);
    if (Object.entries(look).some(([name, value]) => value !== before?.[name as keyof LayerLook])) this.#version = -1;
    if (!layer.prefix) return;
    scene.properties.vector(this.#modulate, layer.node.data, `${layer.prefix}modulate`, 1);
    for (const part of this.parts) part.invalidate(STYLE);
  }

  /** Returns whether it painted. */
  update(screen: Rectangle): boolean {
    const needsPaint = this.#version !== this.#layer.cells.version || !this.#suits(screen);
    if (needsPaint) this.#paint(screen);
    for (let i = 0; i < this.#animated.length; i++) this.#animated[i].animate(this.#item.canvas);
    return needsPaint;
  }

  #suits({ x, y, width, height }: Rectangle): boolean {
    const { left, top, right, bottom } = this.#painted;
    const isCovered = x >= left && y >= top && x + width <= right && y + height <= bottom;
    return (
      this.#painted === EVERYWHERE || (isCovered && (right - left) * (bottom - top) <= MOST_WASTE * width * height)
    );
  }

  #paint({ x, y, width, height }: Rectangle): void {
    const [look, stamps, { cells }] = [this.#look, this.#stamps, this.#layer];
    const around = (marginX: number, marginY: number): Extent => ({
      left: x - marginX,
      top: y - marginY,
      right: x + width + marginX,
      bottom: y + height + marginY,
    });
    const isWhole = !stamps || cells.capacity <= FEW_CELLS;
    const unused = this.#partsById;
    this.#painted = isWhole ? EVERYWHERE : around(width * SPARE, height * SPARE);
    this.#version = cells.version;
    this.#partsById = new Map();
    this.#animated = [];
    if (look?.tileSet && stamps) {
      const area = isWhole ? EVERYWHERE : around(width * SPARE + stamps.reach, height * SPARE + stamps.reach);
      for (const batch of batchesIn(area, cells, look.tileSet.grid, stamps, look)) this.#draw(batch, look, unused);
    }
    for (const part of unused.values()) part.destroy();
    this.parts = [...this.#partsById.values()];
  }

  /** Runs that follow one another share a part, if they have the same depth and material. */
  #draw({ x, y, runs }: TileBatch, look: LayerLook, unused: Map<string, Part>): void {
    const { grid } = look.tileSet as TileSet;
    const originY = look.sortsWhole ? 0 : y;
    for (let at = 0, count = 0; at < runs.length; count++) {
      const { zIndex, material } = runs[at].first.data;
      const options: PartOptions = {
        x,
        y: originY,
        zIndex: look.zIndex + zIndex,
        material: material ?? undefined,
        modulate: this.#modulate,
      };
      const id = `${x} ${y} ${originY} ${count} ${options.zIndex} ${material?.path}`;
      const part = unused.get(id) ?? this.#item.addPart(options);
      unused.delete(id);
      this.#partsById.set(id, part);
      const start = at;
      for (; runs[at]?.first.data.zIndex === zIndex && runs[at].first.data.material === material; at++) {
        runs[at].draw(part.drawing(at - start), grid, x, originY);
        if (runs[at].isAnimated) this.#animated.push(runs[at]);
      }
      part.clear(at - start);
    }
  }
}
