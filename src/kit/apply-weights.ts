import { checkFinite, fail } from '../base/errors.ts';
import type { Actor } from './actor.ts';
import { type Layers, type MixPart, partsOf, type TrackFilter } from './mix.ts';
import { resolveFilter } from './track-filter.ts';

/**
 * Puts a mix on an actor: starts the clips that gain weight, sets every weight, and stops those that have none left.
 * `playing` holds the names of the clips that have been started. Pass the same set every time.
 */
export function applyWeights(actor: Actor, weights: Layers, playing: Set<string>): void {
  // Whatever can be wrong with the mix itself is found before the actor is touched.
  const filters = new Map<TrackFilter, Float32Array>();
  const clips = Object.entries(weights)
    .filter(([, weight]) => weight !== 0)
    .map(([clip, weight]) => {
      checkFinite(`The weight of "${clip}"`, weight);
      const parts = partsOf(weights, clip);
      return { clip, weight, parts, shares: sharesOf(parts, actor, filters) };
    });

  for (const { clip, weight, parts, shares } of clips) {
    if (!playing.has(clip) || parts.some(({ started }) => started && !started.has(actor))) actor.play(clip);
    for (const { started } of parts) started?.add(actor);
    playing.add(clip);
    if (shares) actor.setWeight(clip, weight, shares);
    else actor.setWeight(clip, weight);
  }
  for (const clip of playing) {
    if (Object.hasOwn(weights, clip) && weights[clip] !== 0) continue;
    actor.setWeight(clip, 0);
    actor.stop(clip);
    playing.delete(clip);
  }
}

/** How much of a clip's weight reaches each track, if any filter is in its way. */
function sharesOf(
  parts: readonly MixPart[],
  actor: Actor,
  filters: Map<TrackFilter, Float32Array>,
): Float32Array | undefined {
  if (parts.every((part) => part.masks.length === 0)) return undefined;
  const tracks = actor.tracks ?? fail('A filtered layer needs an actor that lists its `tracks`.');
  const shares = new Float32Array(tracks.length);
  for (const { weight, masks } of parts) {
    const reach = new Float32Array(tracks.length).fill(weight);
    for (const [filter, outside, slope] of masks) {
      const inside = filters.get(filter) ?? resolveFilter(filter, tracks);
      filters.set(filter, inside);
      for (let i = 0; i < reach.length; i++) reach[i] *= outside + slope * inside[i];
    }
    for (let i = 0; i < reach.length; i++) shares[i] += reach[i];
  }
  return shares;
}
