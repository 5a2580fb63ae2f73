/** Resolves a layer's filter against an actor's tracks. */
import { fail, UnknownNameError } from '../base/errors.ts';
import type { ActorTrack } from './actor.ts';
import type { Selection, TrackFilter } from './mix.ts';

/** For each name, the tracks that it selects, and how far above each it lies. */
type Index = Map<string, [track: number, distance: number][]>;

const indices = /* @__PURE__ */ new WeakMap<readonly ActorTrack[], Record<keyof TrackFilter, Index>>();

function indexBy(tracks: readonly ActorTrack[], namesOf: (track: ActorTrack) => readonly string[]): Index {
  const index: Index = new Map();
  for (const [i, track] of tracks.entries()) {
    for (const [distance, name] of namesOf(track).entries()) {
      index.set(name, [...(index.get(name) ?? []), [i, distance]]);
    }
  }
  return index;
}

/** `Arm:position:x`, `Arm:position` and `Arm`. */
function prefixes({ path }: ActorTrack): string[] {
  return path
    .split(':')
    .map((_, i, names) => names.slice(0, i + 1).join(':'))
    .reverse();
}

function entriesOf(selection: Selection = []): [name: string, weight: number][] {
  if (typeof selection === 'string') return [[selection, 1]];
  return Array.isArray(selection) ? selection.map((name) => [name, 1]) : Object.entries(selection);
}

function select(weights: Float32Array, index: Index, kind: string, selection?: Selection): void {
  const nearest: number[] = [];
  for (const [name, weight] of entriesOf(selection)) {
    if (!(weight >= 0 && weight <= 1)) fail(`The filter's weight for "${name}" must be from 0 to 1, not ${weight}.`);
    const selected = index.get(name);
    if (!selected) throw new UnknownNameError(kind, name, index.keys());
    for (const [track, distance] of selected) {
      if (distance > nearest[track]) continue;
      nearest[track] = distance;
      weights[track] = weight;
    }
  }
}

/** The filter's weight on each track. A path overrides a bone. */
export function resolveFilter({ filter, bones }: TrackFilter, tracks: readonly ActorTrack[]): Float32Array {
  const index = indices.get(tracks) ?? {
    filter: indexBy(tracks, prefixes),
    bones: indexBy(tracks, (track) => track.lineage),
  };
  indices.set(tracks, index);
  const weights = new Float32Array(tracks.length);
  select(weights, index.bones, 'animated bone', bones);
  select(weights, index.filter, 'track', filter);
  return weights;
}
