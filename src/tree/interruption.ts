import type { MixerExtension } from '../mixer/extension.ts';
import type { Clip, WeightedClips } from '../mixer/weighted-clips.ts';

/** The clips that had weight, and had not ended, in a tree's last step. Those past `count` are left over. */
export class PlayingClips {
  count = 0;
  readonly #clips: Clip[] = [];

  note({ items, count }: WeightedClips): void {
    this.count = 0;
    for (let i = 0; i < count; i++) {
      const { clip, weight, time } = items[i];
      if (weight !== 0 && (clip.loopMode || time < clip.length)) this.#clips[this.count++] = clip;
    }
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
