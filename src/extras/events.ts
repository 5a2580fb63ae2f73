import { fail } from '../base/errors.ts';
import type { Cue } from '../mixer/cues.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { WeightedClips } from '../mixer/weighted-clips.ts';

/** Whose method and audio keys fire: every clip's, as in Godot, the heaviest one's, or those of clips above a weight. */
export type EventPolicy = 'all' | 'heaviest' | number;

const removers = /* @__PURE__ */ new WeakMap<AnimationMixer, () => void>();

/** Of clips that weigh the same and both have the track, the first counts as the heavier. */
function isHeaviest({ track, item }: Cue, { items, count }: WeightedClips): boolean {
  const target = track.target.index;
  const weight = item.weightOn(target);
  let isEarlier = true;
  for (let i = 0; i < count; i++) {
    const other = items[i].weightOn(target);
    isEarlier &&= items[i] !== item;
    if (other > weight || (other === weight && isEarlier && items[i].clip.tracks.targets.includes(target)))
      return false;
  }
  return true;
}

/**
 * Chooses whose keys fire when blended clips each have a footstep. It replaces the mixer's earlier policy.
 *
 *     limitEvents(scene.tree(), 'heaviest');
 */
export function limitEvents(mixer: AnimationMixer, policy: EventPolicy): void {
  if (policy !== 'all' && policy !== 'heaviest' && !Number.isFinite(policy)) {
    fail(`An event policy is 'all', 'heaviest' or a weight, not ${policy}.`);
  }
  removers.get(mixer)?.();
  if (policy === 'all') return;
  removers.set(mixer, mixer.extend({ allows: policy === 'heaviest' ? isHeaviest : ({ weight }) => weight > policy }));
}
