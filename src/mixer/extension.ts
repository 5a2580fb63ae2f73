import type { Archive } from '../base/archive.ts';
import type { DueKey } from './due-keys.ts';
import type { PoseBlender } from './pose-blender.ts';
import type { Step } from './step.ts';
import type { WeightedClips } from './weighted-clips.ts';

/** Joins in a mixer's steps. This is how adapters and extras cost nothing where they are not used. */
export interface MixerExtension {
  /** Whether a method or audio key may fire. */
  allows?(due: DueKey, clips: WeightedClips, pose: PoseBlender): boolean;
  /** The keys have fired and the values are written, but no watcher has heard of them yet. Without `step.poses`, the values were skipped. */
  stepped?(clips: WeightedClips, pose: PoseBlender, step: Step): void;
  /** The driver has switched clips with no fade, and asks that the jump be smoothed over so many seconds. */
  cut?(seconds: number): void;
  /** The mixer has stopped, paused, finished or been deactivated. */
  reset?(): void;
  serialize?(archive: Archive): void;
}
