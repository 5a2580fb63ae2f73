import '../index.ts';
import type { Occluder } from '../../lights/occluder.ts';
import { Painter } from '../painter.ts';
import type { ViewExtra } from '../view-extra.ts';
import { type Caster, Casters } from './casters.ts';

const UNMOVED = [1, 0, 0, 1, 0, 0];

/** A LightOccluder2D, which shows only by its shadow. */
export class OccluderPainter extends Painter implements Caster {
  readonly #casters = this.item.canvas.plugin(Casters).add(this);
  #occluders: Occluder[] = [];

  paint(): void {
    const polygon = this.resource('occluder');
    const lightMask = this.number('occluder_light_mask', 1);
    this.#occluders = polygon ? [{ polygon, transform: UNMOVED, lightMask, reach: Infinity, isFlipped: false }] : [];
  }

  occludersIn(): readonly Occluder[] {
    return this.#occluders;
  }

  override destroy(): void {
    this.#casters.remove(this);
  }
}

/** It is a feature of its own, since a scene with no light may be added to one that has some. */
export const occluders: ViewExtra = { name: 'occluders', painters: { LightOccluder2D: OccluderPainter } };
