import { quat, vec3 } from 'gl-matrix';
import { checkFinite, fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { clamp, isZero } from '../values/approx.ts';
import { angleBetween } from '../values/wrap.ts';
import { Axes } from './axes.ts';
import { flatten, type RootPlacement } from './placement.ts';
import { RootCurve } from './root-curve.ts';

/** What a root does from a clip's start to its end. */
export interface CycleMotion {
  /** In the root's own frame at the start: three numbers, or two in 2D. */
  translation: number[];
  /** The turn about the up axis, in degrees. A full circle is 360. */
  heading: number;
  /** The straight distance over the ground, a second. */
  speed: number;
  seconds: number;
}

/** Follows the yaw from key to key, since its two ends alone cannot tell a full circle from none. */
function turnThrough(placements: readonly RootPlacement[], up: Float64Array): number {
  const undoStart = quat.conjugate([0, 0, 0, 1], placements[0].rotation);
  return placements.reduce((heading, { rotation }) => {
    const [x, y, z, w] = quat.multiply([0, 0, 0, 1], rotation, undoStart);
    return heading + angleBetween(heading, 2 * Math.atan2(vec3.dot([x, y, z], up), w));
  }, 0);
}

export function cycleOf(curve: RootCurve, axes: Axes): CycleMotion {
  const { frame, is2D } = curve;
  const seconds = curve.clip.length;
  // The halfway times settle which way round half a turn between two keys goes.
  const times = curve.keyTimes().flatMap((time, i, all) => (i > 0 ? [(all[i - 1] + time) / 2, time] : [time]));
  const placements = times.map((time) => axes.keepTravel(curve.at(time), frame));
  const [first, last] = [placements[0], placements[placements.length - 1]];
  const radians = is2D ? last.angle - first.angle : turnThrough(placements, frame.up);
  const travel = last.position.map((lane, i) => lane - first.position[i]);
  return {
    translation: first.invert().append(last).toMotion(is2D).position,
    heading: (radians * 180) / Math.PI,
    speed: vec3.length(flatten(travel, frame.up)) / seconds,
    seconds,
  };
}

/**
 * Reads a root's motion from a clip's keys, with no scene. `root` is spelled as in the clip's tracks.
 *
 *     const { speed } = authoredCycleMotion(walk, 'Skeleton3D:root');
 */
export function authoredCycleMotion(
  clip: Animation,
  root: string,
  options: { up?: readonly number[] } = {},
): CycleMotion {
  return cycleOf(RootCurve.of(clip, root, options.up), new Axes());
}

/** The playback rate at which the feet of a body that moves at `speed` do not slide. It is 1 for a clip that stays put. */
export function playbackRateFor(
  speed: number,
  cycleSpeed: number,
  limits: { min?: number; max?: number } = {},
): number {
  const { min = -Infinity, max = Infinity } = limits;
  checkFinite("The body's speed", speed);
  checkFinite("The clip's speed", cycleSpeed);
  if (!(min <= max)) fail(`The least rate, ${min}, must not be above the greatest, ${max}.`);
  return clamp(isZero(cycleSpeed) ? 1 : speed / cycleSpeed, min, max);
}
