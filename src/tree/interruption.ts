import type { MixerExtension } from '../mixer/extension.ts';
import type { Clip, WeightedClips } from '../mixer/weighted-clips.ts';
import { LOOP_NONE } from '../values/wrap.ts';

/** The clips that had weight, and had not ended, in a tree's last step. Those past `count` are left over. */
export class PlayingClips {
  count = 0;
  readonly #clips: Clip[] = [];

  note({ items, count }: WeightedClips): void {
    const clips = this.#clips;
    let playing = 0;
    for (let i = 0; i < count; i++) {
      const { clip, weight, time } = items[i];
      if (weight === 0 || (clip.loopMode === LOOP_NONE && time >= clip.length)) continue;
      if (playing === clips.length || clips[playing] !== clip) clips[playing] = clip;
      playing++;
    }
    this.count = playing;
  }

  /** Calls back when the named clip, or else every clip that can end, has been playing and no longer is. */
  watch(name: string | undefined, callback: (name: string) => void): MixerExtension {
    const isAwaited = (clip: Clip, i: number): boolean =>
      i < this.count && (name === undefined ? !clip.loopMode : clip.name === name);
    let seen = this.#clips.findLast(isAwaited);
    return {
      stepped: () => {
        const playing = this.#clips.findLast(isAwaited);
        if (seen && !playing) callback(seen.name);
        seen = playing;
      },
    };
  }
}
