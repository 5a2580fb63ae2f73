import { quat } from 'gl-matrix';
import type { Animation } from '../clip/animation.ts';
import type { BezierKey } from '../clip/track-data.ts';
import { isNumbers } from '../values/value.ts';
import { Axes, type RootAxis, upAxis } from './axes.ts';
import { keepYaw } from './placement.ts';
import { type RootComponent, rootPartOf } from './root-tracks.ts';

export interface StripOptions {
  /** What to take out. By default, everything. */
  readonly axes?: readonly RootAxis[];
  /** What `'yaw'` turns about, in the frame of the keys. By default, y. */
  readonly up?: readonly number[];
}

function withoutYaw(key: readonly number[], first: readonly number[], up: Float64Array): number[] {
  const yaw = Float64Array.from(first);
  keepYaw(quat.multiply(yaw, [...key], quat.conjugate(yaw, yaw)) as Float64Array, up);
  return [...quat.multiply(yaw, quat.conjugate(yaw, yaw), [...key])];
}

function flat(key: BezierKey, { value }: BezierKey): BezierKey {
  return { value, inHandle: [key.inHandle[0], 0], outHandle: [key.outHandle[0], 0] };
}

/** A track's keys, held at the first one on the chosen axes. They may be a clip's or an asset's JSON. */
export function stripKeys<Key>(keys: readonly Key[], part: RootComponent, options: StripOptions): Key[] {
  const { lanes, turn } = new Axes(options.axes);
  const up = upAxis(false, options.up);
  const [first] = keys;
  const strip = (key: Key): unknown => {
    if (part === 'position' || part === 'xy') {
      return isNumbers(key) && isNumbers(first) ? key.map((lane, i) => (lanes[i] ? first[i] : lane)) : key;
    }
    if (part === 'x' || part === 'y' ? !lanes[Number(part === 'y')] : turn === 'none') return key;
    if (part === 'quaternion' && turn === 'yaw') return withoutYaw(key as number[], first as number[], up);
    return (key as BezierKey | null)?.inHandle ? flat(key as BezierKey, first as BezierKey) : first;
  };
  return keys.map(strip) as Key[];
}

/**
 * A copy of the clip that plays in place: its root stays where the first keys put it. A clip that does not move that
 * root is copied as it is.
 *
 *     const onTheSpot = stripRootMotion(run, 'Skeleton3D:Hips', { axes: ['x', 'z'] });
 */
export function stripRootMotion(clip: Animation, root: string, options: StripOptions = {}): Animation {
  const copy = clip.duplicate();
  for (const track of copy.tracks) {
    const part = rootPartOf(track, root);
    if (part) track.values = stripKeys(track.values, part, options);
  }
  return copy;
}
