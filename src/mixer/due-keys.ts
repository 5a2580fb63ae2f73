/** Finds the keys that fire in a step. They are all found first and fired afterwards, since firing calls the game. */
import { crossed } from '../clip/key-times.ts';
import { AUDIO, METHOD, VALUE } from '../clip/track-data.ts';
import { EPSILON } from '../values/approx.ts';
import type { EventTrack } from './bound-clip.ts';
import type { WeightedClip, WeightedClips } from './weighted-clips.ts';
import type { Weights } from './weights.ts';

export class DueKey {
  declare track: EventTrack;
  declare item: WeightedClip;
  key = 0;
  weight = 0.5;

  constructor(track: EventTrack, item: WeightedClip) {
    this.track = track;
    this.item = item;
  }
}

/** The key that a jump lands on, or -1. */
function soughtKey({ type, keys }: EventTrack, item: WeightedClip, backward: boolean): number {
  const key = type === VALUE && backward ? keys.after(item) : keys.before(item);
  if (key < 0 || key === keys.times.length) return -1;
  const time = keys.times[key];
  if (type !== VALUE && (time <= -EPSILON || time - keys.length >= EPSILON)) return -1;
  // Sounds and other players can be joined midway. Otherwise only the game's own jumps catch up on an earlier key.
  return item.external || time === item.time || (type !== VALUE && type !== METHOD) ? key : -1;
}

export class DueKeys {
  readonly items: DueKey[] = [];
  count = 0;

  /** With `posesOnly`, methods and sounds stay silent. */
  collect(clips: WeightedClips, weights: Weights, backward: boolean, posesOnly: boolean): void {
    this.count = 0;
    for (let i = 0; i < clips.count; i++) {
      const item = clips.items[i];
      const { events } = item.clip.tracks;
      if (events.length > 0) weights.select(item);
      for (let j = 0; j < events.length; j++) {
        const track = events[j];
        const { type } = track;
        const target = track.target.index;
        // A sound starts even at no weight, since its volume may yet rise.
        const isSilent = type === AUDIO ? weights.skips(target) : weights.on(target) === 0;
        if (isSilent || (posesOnly && (type === METHOD || type === AUDIO))) continue;
        if (item.seeked) {
          this.#add(track, item, soughtKey(track, item, backward), weights);
          continue;
        }
        track.keys.cross(item);
        const first = type === VALUE || type === METHOD ? 0 : Math.max(crossed.count - 1, 0);
        for (let k = first; k < crossed.count; k++) this.#add(track, item, crossed.keys[k], weights);
      }
    }
  }

  #add(track: EventTrack, item: WeightedClip, key: number, weights: Weights): void {
    if (key < 0) return;
    if (this.count === this.items.length) this.items.push(new DueKey(track, item));
    const due = this.items[this.count++];
    due.track = track;
    due.item = item;
    due.key = key;
    due.weight = weights.on(track.target.index);
  }
}
