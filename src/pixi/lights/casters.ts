/** What casts shadows in a view. Tile maps use this too, so it imports nothing else of the lights. */
import type { Bounds } from 'pixi.js';
import type { Occluder } from '../../lights/occluder.ts';
import type { CanvasPlugin } from '../canvas.ts';
import type { NodeItem } from '../node-item.ts';

/** The occluders of one node, or of one layer of a tile map. */
export interface Caster {
  readonly item: NodeItem;
  /** At least those that touch an area of the node's space. It is asked before each render that has shadows. */
  occludersIn(area: Bounds): readonly Occluder[];
}

export class Casters implements CanvasPlugin {
  readonly list: Caster[] = [];

  add(caster: Caster): this {
    this.list.push(caster);
    return this;
  }

  remove(caster: Caster): void {
    this.list.splice(this.list.indexOf(caster), 1);
  }

  destroy(): void {
    this.list.length = 0;
  }
}
