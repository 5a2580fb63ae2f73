import type { Resource } from '../values/value.ts';
import { LINEAR, NEAREST, NO_REPEAT, type Sampling } from './render/sampling.ts';

/** The default filters of a project or a viewport that mean nearest. */
const NEAREST_DEFAULTS = [0, 3];

/** How an item looks, once what it inherits from those above it has been taken in. */
export class Style implements Sampling {
  visible = true;
  /** The product of its own `modulate` and its ancestors'. It may go above 1. */
  readonly modulate: Float64Array = Float64Array.of(1, 1, 1, 1);
  readonly selfModulate: Float64Array = Float64Array.of(1, 1, 1, 1);
  filter: number = LINEAR;
  repeat: number = NO_REPEAT;
  /** Its own, or its parent's with `use_parent_material`. */
  material: Resource | undefined;
  lightMask = 1;
  /** Its `z_index`, with its ancestors' added where that is relative. */
  z = 0;

  /** Takes the default filter and repeat of a project or a viewport, which count differently from a node's. */
  sampleAs(filter: number, repeat: number): void {
    this.filter = NEAREST_DEFAULTS.includes(filter) ? NEAREST : LINEAR;
    this.repeat = NO_REPEAT + repeat;
  }
}
