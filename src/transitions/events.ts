import { fail } from '../base/errors.ts';
import type { DueKey } from '../mixer/due-keys.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { WeightedClip, WeightedClips } from '../mixer/weighted-clips.ts';
import { LEAST_WEIGHT } from '../values/approx.ts';

/** Whose method and audio keys fire: every clip's, as in Godot, the heaviest one's, or those of clips above a weight. */
export type EventPolicy = 'all' | 'heaviest' | number;

const removers = /* @__PURE__ */ new WeakMap<AnimationMixer, () => void>();

/** `advanceOnStart` gives a clip's first keys a visit of their own at the least weight. They count as the next visit's. */
function ownerOf({ item }: DueKey, { items, count }: WeightedClips): WeightedClip {
  const next = items.indexOf(item) + 1;
  const isFirstKeys = item.seeked && item.weight <= LEAST_WEIGHT && next < count && items[next].clip === item.clip;
  return isFirstKeys ? items[next] : item;
}

/** Only clips that have the track compete, so a layer with no keys silences none. The first wins a tie. */
function isHeaviest(due: DueKey, clips: WeightedClips): boolean {
  const target = due.track.target.index;
  const owner = ownerOf(due, clips);
  let heaviest: WeightedClip | undefined;
  for (let i = 0; i < clips.count; i++) {
    const item = clips.items[i];
    const isHeavier = !heaviest || item.weightOn(target) > heaviest.weightOn(target);
    if (isHeavier && item.clip.tracks.coverage.targets.includes(target)) heaviest = item;
  }
  return heaviest === owner;
}

function isAboveWeight(least: number): (due: DueKey, clips: WeightedClips) => boolean {
  return (due, clips) => {
    const owner = ownerOf(due, clips);
    return (owner === due.item ? due.weight : owner.weightOn(due.track.target.index)) > least;
  };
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
  removers.set(mixer, mixer.extend({ allows: policy === 'heaviest' ? isHeaviest : isAboveWeight(policy) }));
}
