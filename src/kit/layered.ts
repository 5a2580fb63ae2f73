import { checkFinite } from '../base/errors.ts';
import { clamp } from '../values/approx.ts';
import { type Layers, sum, type TrackFilter } from './mix.ts';

export interface LayerOptions extends TrackFilter {
  /** Adds the layer's difference from the rest pose, and takes nothing from the base. Any amount is then allowed. */
  readonly additive?: boolean;
}

/** Mixes `layer` over `base`: all base at an amount of 0, and all layer at 1. */
export function layered(base: Layers, layer: Layers, amount: number, options: LayerOptions = {}): Layers {
  checkFinite("A layer's amount", amount);
  const given = options.additive ? amount : clamp(amount, 0, 1);
  const taken = options.additive ? 0 : given;
  const isFiltered = (options.filter ?? options.bones) !== undefined;
  return sum([
    isFiltered ? [base, 1, [options, 1, -taken]] : [base, 1 - taken],
    isFiltered ? [layer, given, [options, 0, 1]] : [layer, given],
  ]);
}
