import { AUDIO } from '../../clip/track-data.ts';
import type { EventTrack } from '../../mixer/bound-clip.ts';
import type { MixerExtension } from '../../mixer/extension.ts';
import type { AnimationMixer } from '../../mixer/mixer.ts';
import type { PoseBlender } from '../../mixer/pose-blender.ts';
import type { AudioKeyEvent } from '../../mixer/signals.ts';
import type { Clip, WeightedClip, WeightedClips } from '../../mixer/weighted-clips.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import { isAbove, isBelow, isNegative } from '../../values/approx.ts';
import { LOOP_NONE } from '../../values/wrap.ts';
import type { Sound, Speaker } from './speaker.ts';

interface KeySound {
  readonly speaker: Speaker;
  readonly sound: Sound;
  readonly clip: Clip;
  readonly track: EventTrack;
  readonly keyTime: number;
  /** The clip's time when it began, once the step has told it. */
  startedAt: number | undefined;
  /** How much of the clip it lasts for, where the key has an end offset. */
  readonly span: number;
}

/** Whether the clip has run past the sound's end offset, or has been wound back to before its start. */
function isLeftBehind({ clip, span }: KeySound, startedAt: number, { time, delta }: WeightedClip): boolean {
  const elapsed = isNegative(delta) ? startedAt - time : time - startedAt;
  const hasWrapped = isBelow(elapsed, 0);
  if (hasWrapped && clip.loopMode === LOOP_NONE) return true;
  return span > 0 && isAbove(hasWrapped ? elapsed + clip.length : elapsed, span);
}

/** Plays one mixer's audio keys, each as loud as its clip weighs. */
export class AudioTracks implements MixerExtension {
  readonly #mixer: AnimationMixer;
  readonly #speakerOf: (node: SceneNode) => Speaker | undefined;
  readonly #playing: KeySound[] = [];

  constructor(mixer: AnimationMixer, speakerOf: (node: SceneNode) => Speaker | undefined) {
    this.#mixer = mixer;
    this.#speakerOf = speakerOf;
    mixer.extend(this);
    mixer.on('audio_key', (key) => this.#start(key));
  }

  stepped(clips: WeightedClips, { weights }: PoseBlender): void {
    for (let i = this.#playing.length - 1; i >= 0; i--) {
      const entry = this.#playing[i];
      const { speaker, sound, clip, track } = entry;
      let weight = 0;
      let isOver = sound.isOver;
      for (let j = 0; j < clips.count; j++) {
        const item = clips.items[j];
        if (item.clip.animation !== clip.animation) continue;
        weights.select(item);
        weight += weights.on(track.target.index);
        entry.startedAt ??= item.time;
        isOver ||= isLeftBehind(entry, entry.startedAt, item);
      }
      if (isOver) this.#stop(i);
      else if (track.useBlend && Math.max(weight, 0) !== sound.weight) speaker.weigh(sound, Math.max(weight, 0));
    }
  }

  /** Godot cuts the sounds off when the mixer stops. */
  reset(): void {
    while (this.#playing.length > 0) this.#stop(0);
  }

  #start({ node, stream, startOffset, endOffset, weight, time: keyTime, clip: name }: AudioKeyEvent): void {
    const speaker = this.#speakerOf(node);
    const clip = this.#mixer.clip(name);
    const track = clip.tracks.events.find(({ type, target }) => type === AUDIO && target.node === node.data);
    if (!speaker || !track) return;
    // A seek picks up the key that it lands in, which may be sounding already.
    const double = this.#playing.findIndex((other) => other.track === track && other.keyTime === keyTime);
    if (double >= 0 && clip.loopMode === LOOP_NONE) this.#stop(double);
    if (this.#playing.filter((other) => other.speaker === speaker).length >= this.#mixer.audioMaxPolyphony) return;
    const sound = speaker.start(stream, startOffset, track.useBlend ? Math.max(weight, 0) : 1);
    if (!sound) return;
    const span = endOffset > 0 ? sound.duration - startOffset - endOffset : 0;
    this.#playing.push({ speaker, sound, clip, track, keyTime, startedAt: undefined, span });
  }

  #stop(index: number): void {
    const [{ speaker, sound }] = this.#playing.splice(index, 1);
    speaker.stop(sound);
  }
}
