/**
 * Weight maps, and their sums. A filter cannot be resolved until there is an actor, so a map carries it along unseen:
 *
 *     layered({ walk: 1 }, { wave: 1 }, 0.8, { bones: 'Arm' })
 *
 *     walk: 1      times 1 - 0.8 f      where f is 1 on the arm's tracks and 0 elsewhere
 *     wave: 0.8    times f
 */
import { checkFinite } from '../base/errors.ts';

/** The weight of each clip, by name. */
export type WeightMap = Record<string, number>;

/** Names, or names with a weight from 0 to 1 for each. */
export type Selection = string | readonly string[] | Readonly<Record<string, number>>;

/** The tracks that take a layer. With neither field, all do. */
export interface TrackFilter {
  /** Tracks by path, as in `Body/Arm:rotation`. A path with no property stands for all of that node's. */
  readonly filter?: Selection;
  /** Bones or nodes by name, each with all below it. Where one lies below another, the nearer weight counts. */
  readonly bones?: Selection;
}

/** Scales a weight by `outside + slope * f`, where `f` is the filter's weight on a track. */
export type Mask = readonly [filter: TrackFilter, outside: number, slope: number];

/** What one way through the layers gives to a clip. */
export interface MixPart {
  readonly weight: number;
  readonly masks: readonly Mask[];
  /** For a clip that was fired: the actors that have since started it from its beginning. */
  readonly started?: WeakSet<object>;
}

export const PARTS: unique symbol = /* @__PURE__ */ Symbol();

/** A weight map that remembers its filters. Its numbers are the weights before filtering, and a copy has only those. */
export interface Layers extends Readonly<WeightMap> {
  /** @internal Each part's weight is a fraction of its clip's. */
  readonly [PARTS]?: ReadonlyMap<string, readonly MixPart[]>;
}

const WHOLE: readonly MixPart[] = [{ weight: 1, masks: [] }];

export function partsOf(layers: Layers, clip: string): readonly MixPart[] {
  return layers[PARTS]?.get(clip) ?? WHOLE;
}

export function withParts(weights: WeightMap, parts: ReadonlyMap<string, readonly MixPart[]>): Layers {
  return Object.defineProperty(weights, PARTS, { value: parts });
}

export type Term = readonly [layers: Layers, amount: number, mask?: Mask];

/** The weighted sum of maps. Clips keep the order in which they first appear. */
export function sum(terms: readonly Term[]): Layers {
  const totals = new Map<string, number>();
  for (const [layers, amount] of terms) {
    for (const [clip, weight] of Object.entries(layers)) {
      checkFinite(`The weight of "${clip}"`, weight);
      totals.set(clip, (totals.get(clip) ?? 0) + weight * amount);
    }
  }
  const weights = Object.fromEntries(totals);
  if (!terms.some(([layers, , mask]) => mask ?? layers[PARTS])) return weights;

  const parts = new Map<string, MixPart[]>();
  for (const [layers, amount, mask] of terms) {
    for (const [clip, weight] of Object.entries(layers)) {
      const scaled = partsOf(layers, clip).map((part) => ({
        ...part,
        weight: (part.weight * weight * amount) / (weights[clip] || 1),
        masks: mask ? [...part.masks, mask] : part.masks,
      }));
      parts.set(clip, [...(parts.get(clip) ?? []), ...scaled]);
    }
  }
  return withParts(weights, parts);
}
