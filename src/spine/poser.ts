import type { DueKey } from '../mixer/due-keys.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { PoseBlender } from '../mixer/pose-blender.ts';
import type { Step } from '../mixer/step.ts';
import type { WeightedClips } from '../mixer/weighted-clips.ts';
import type { Sample } from './channels.ts';
import { EventKey, PhysicsResetKey, SpineClip } from './clip.ts';
import type { Puppet } from './puppet.ts';
import type { Move, SpineRig } from './rig.ts';
import { scalesFor } from './scales.ts';

/** Whether the cue is on the heaviest of its clip's tracks that hold the same keys, or the first of those. */
function isHeaviestCopy({ item, track }: DueKey): boolean {
  const { events } = item.clip.tracks;
  let heaviest = track;
  for (let i = events.length - 1, most = 0; i >= 0; i--) {
    const weight = Math.abs(item.weightOn(events[i].target.index));
    if (events[i].values !== track.values || weight < most) continue;
    heaviest = events[i];
    most = weight;
  }
  return heaviest === track;
}

/** Poses a skeleton from the weighted clips of one mixer. */
export class SpinePoser implements MixerExtension {
  readonly #rig: SpineRig;
  readonly #puppet: Puppet;
  readonly #mixer: AnimationMixer;

  constructor(rig: SpineRig, puppet: Puppet, mixer: AnimationMixer) {
    this.#rig = rig;
    this.#puppet = puppet;
    this.#mixer = mixer;
  }

  allows(cue: DueKey): boolean {
    const key = cue.track.values[cue.key];
    if (!(key instanceof PhysicsResetKey)) return !(key instanceof EventKey) || isHeaviestCopy(cue);
    const { core, skeleton } = this.#puppet;
    core.set(key.timeline, skeleton, key.timeline.frames[0], 1);
    return false;
  }

  cut(): void {
    this.#mixer.node.instance.template.warn('An inertial fade does not smooth a Spine skeleton. Use a cross-fade.');
  }

  stepped(clips: WeightedClips, pose: PoseBlender, { poses }: Step): void {
    if (!poses) return;
    const scales = scalesFor(this.#rig, pose.program);
    scales.begin(clips, pose.weights.normalizes);
    for (let i = 0; i < clips.count; i++) {
      const { animation } = clips.items[i].clip;
      if (animation instanceof SpineClip)
        this.#add(animation.move, scales.weigh(clips.items[i], animation.move, this.#puppet));
    }
    this.#write();
  }

  #add({ strands }: Move, sample: Sample): void {
    const puppet = this.#puppet;
    const { time, weights } = sample;
    for (let i = 0; i < strands.length; i++) {
      const { timeline, start, channels, isRead } = strands[i];
      let weighs = false;
      for (let j = 0; j < channels.length; j++) weighs ||= weights[channels[j].part] !== 0;
      if (!weighs || time < start) continue;
      if (isRead) puppet.core.set(timeline, puppet.skeleton, time, 1);
      for (let j = 0; j < channels.length; j++) {
        channels[j].isKeyed = true;
        channels[j].add(puppet, timeline, sample);
      }
    }
  }

  /** What is no longer keyed returns to the setup pose once, and is then the game's to change. */
  #write(): void {
    const { channels } = this.#rig;
    const { holders } = this.#puppet;
    const mixer = this.#mixer;
    for (let i = 0; i < channels.length; i++) {
      const channel = channels[i];
      const holder = holders[i];
      // As in Godot, a mixer that is not deterministic leaves alone what another is playing.
      const releases = holder !== undefined && (holder === mixer || mixer.deterministic || !holder.active);
      if (!channel.isKeyed && !releases) continue;
      holders[i] = channel.isKeyed ? mixer : undefined;
      channel.isKeyed = false;
      channel.write(this.#puppet);
    }
  }
}
