import type { MixerExtension } from '../mixer/extension.ts';
import { LOOP_NONE } from '../values/wrap.ts';

/** Calls back when the named clip, or else every clip that can end, has been playing and no longer is. */
export function interruptionWatch(name: string | undefined, callback: (name: string) => void): MixerExtension {
  let seen: string | undefined;
  return {
    stepped({ items, count }) {
      let playing: string | undefined;
      for (let i = 0; i < count; i++) {
        const { clip, weight, groups, groupWeights } = items[i];
        const counts = groups ? groups.some((group) => groupWeights[group] !== 0) : weight !== 0;
        if (counts && (name === undefined ? clip.loopMode === LOOP_NONE : clip.name === name)) playing = clip.name;
      }
      if (seen !== undefined && playing === undefined) callback(seen);
      seen = playing;
    },
  };
}
