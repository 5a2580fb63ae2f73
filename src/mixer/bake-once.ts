/** Bakes a clip that several assets share once, for all the programs that lay it out alike. */
import { type BakedTracks, bakeTracks, sharedBakers } from './baked-tracks.ts';

/** Compares plain data. Lists of keys are replaced and never changed, so a shared one is not looked into. */
function areAlike(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const [ours, theirs] = [Object.values(a), Object.values(b)];
  return ours.length === theirs.length && ours.every((item, i) => areAlike(item, theirs[i]));
}

/** From now on, a clip whose first baked track has these values takes its last result again where that fits. */
export function bakeOnce(values: object): void {
  let last: { inputs: unknown; result: BakedTracks } | undefined;
  sharedBakers.set(values, (tracks, samplers, buffer, animation) => {
    // An edit changes a track in place, so its settings are copied.
    const copies = tracks.map((placed) => ({ ...placed, track: { ...placed.track } }));
    const inputs = [animation.length, animation.loopMode, buffer.count, copies];
    if (!last || !areAlike(last.inputs, inputs)) {
      last = { inputs, result: bakeTracks(tracks, samplers, buffer, animation) };
    }
    return last.result;
  });
}
