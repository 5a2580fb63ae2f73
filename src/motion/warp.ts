import { vec3 } from 'gl-matrix';
import { fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { clamp, EPSILON } from '../values/approx.ts';
import { Axes, type RootAxis } from './axes.ts';
import { flatten } from './placement.ts';
import { type ClipWindow, redraw, windowIn } from './redraw.ts';
import { RootCurve } from './root-curve.ts';

export interface Warp extends ClipWindow {
  /** How far the root is to travel from the window's start to its end. */
  readonly distance: number;
  /** The axes on which that is measured: by default, those of the ground. `['y']` fits a climb to a height. */
  readonly axes?: readonly RootAxis[];
}

export function warpCurve(curve: RootCurve, warp: Warp): Animation {
  const { distance, axes } = warp;
  if (!(distance >= 0 && distance < Infinity)) fail(`A warp's distance must be 0 or more, not ${distance}.`);
  const [start, end] = windowIn(curve.clip, warp);
  const origin = curve.at(start).position;
  const travelTo = (time: number): Float64Array => curve.at(time).position.map((lane, i) => lane - origin[i]);
  const { lanes } = new Axes(axes);
  const travel = axes ? travelTo(end).map((lane, i) => (lanes[i] ? lane : 0)) : flatten(travelTo(end), curve.frame.up);
  const authored = vec3.length(travel);
  if (authored < EPSILON) {
    fail(
      `"${curve.path}" does not travel from ${+start.toFixed(4)} to ${+end.toFixed(4)} s: there is nothing to warp.`,
    );
  }
  return redraw(curve, {
    times: [start, end],
    turns: false,
    edit({ position }, time) {
      const progress = vec3.dot(travelTo(clamp(time, start, end)), travel) / authored ** 2;
      vec3.scaleAndAdd(position, position, travel, progress * (distance / authored - 1));
    },
  });
}

/**
 * A copy of the clip whose root covers a given distance within a window. Only travel in the window's own direction is
 * stretched, so the rise, the sway and the timing stay as they were.
 *
 *     const long = warpRootMotion(vault, 'Skeleton3D:root', { start: 'plant', end: 'land', distance: 2.4 });
 */
export function warpRootMotion(clip: Animation, root: string, warp: Warp & { up?: readonly number[] }): Animation {
  return warpCurve(RootCurve.of(clip, root, warp.up), warp);
}
