/** Writes an edited root curve back into a copy of its clip. */
import { fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { LINEAR, LINEAR_ANGLE, POSITION_3D, ROTATION_3D, TrackData, VALUE } from '../clip/track-data.ts';
import { isAbove, isBelow } from '../values/approx.ts';
import type { RootPlacement } from './placement.ts';
import type { CurveTrack, RootCurve } from './root-curve.ts';
import { type RootComponent, rootPartOf, trackPathOf } from './root-tracks.ts';

/** A stretch of a clip. Each edge is a time in seconds or a marker's name. */
export interface ClipWindow {
  readonly start?: number | string;
  readonly end?: number | string;
}

export interface Redrawing {
  /** Where the edit needs keys, besides those that the curve has. */
  readonly times: readonly number[];
  /** Whether the rotation changes too. */
  readonly turns: boolean;
  edit(placement: RootPlacement, time: number): void;
}

/** How closely straight keys follow a curve that was not straight. */
const CURVED_KEYS_PER_SECOND = 120;

/** By default a window is the whole clip. */
export function windowIn(clip: Animation, { start = 0, end = clip.length }: ClipWindow): [start: number, end: number] {
  const [from, to] = [start, end].map((edge) => (typeof edge === 'string' ? clip.getMarkerTime(edge) : edge));
  if (!(from >= 0 && isBelow(from, to)) || isAbove(to, clip.length)) {
    fail(`A window must end after it starts, within the clip's ${+clip.length.toFixed(4)} s: not ${from} to ${to}.`);
  }
  return [Math.fround(from), Math.min(Math.fround(to), clip.length)];
}

export function evenTimes(start: number, end: number, perSecond: number): number[] {
  const count = Math.ceil((end - start) * perSecond);
  return Array.from({ length: count + 1 }, (_, i) => start + ((end - start) * i) / count);
}

function isStraight({ data, sampler }: CurveTrack): boolean {
  const isLinear = data.interpolation === LINEAR || data.interpolation === LINEAR_ANGLE;
  return isLinear && data.type <= ROTATION_3D && sampler.timeline.easing.length === 0;
}

function timesFor(curve: RootCurve, wanted: readonly number[]): number[] {
  const grid = curve.tracks.every(isStraight) ? [] : evenTimes(0, curve.clip.length, CURVED_KEYS_PER_SECOND);
  const all = [...curve.keyTimes(), ...wanted, ...grid].map(Math.fround).sort((a, b) => a - b);
  const times = [0];
  for (const time of all) if (isAbove(time, times[times.length - 1])) times.push(time);
  return times;
}

/** A 2D position keeps the form of its tracks, so that it still blends with the other clips'. */
function partsFor({ is2D, tracks }: RootCurve, turns: boolean): RootComponent[] {
  const isSplit = tracks.some(({ part }) => part === 'x' || part === 'y');
  const position: RootComponent[] = is2D ? (isSplit ? ['x', 'y'] : ['xy']) : ['position'];
  return turns ? [...position, is2D ? 'angle' : 'quaternion'] : position;
}

function keyOf(part: RootComponent, { position, rotation, angle }: RootPlacement, scale: number): number | number[] {
  const [x, y, z] = position.map((lane) => lane / scale);
  return { position: [x, y, z], quaternion: [...rotation], xy: [x, y], x, y, angle }[part];
}

export function redraw(curve: RootCurve, { times: wanted, turns, edit }: Redrawing): Animation {
  const times = timesFor(curve, wanted);
  const placements = times.map((time) => curve.at(time));
  for (const [i, placement] of placements.entries()) edit(placement, times[i]);

  const clip = curve.clip.duplicate();
  for (const part of partsFor(curve, turns)) {
    const track = new TrackData(part === 'position' ? POSITION_3D : part === 'quaternion' ? ROTATION_3D : VALUE);
    track.path = trackPathOf(part, curve.path);
    track.times = times;
    track.values = placements.map((placement) => keyOf(part, placement, curve.frame.scale));
    track.loopWrap = false;
    const old = clip.tracks.findIndex((other) => other.enabled && rootPartOf(other, curve.path) === part);
    clip.tracks[old < 0 ? clip.tracks.length : old] = track;
  }
  return clip;
}
