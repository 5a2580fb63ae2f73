/**
 * Edits a root curve so that it carries on from where another ends:
 *
 *      previous  |  shifted | bridge |  kept
 *                |          |     _.-+-------
 *             _.-+----------+--'''   |
 *        _.-''   0        start     end
 */
import { quat } from 'gl-matrix';
import { fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { clamp } from '../values/approx.ts';
import { IDENTITY } from '../values/quaternion.ts';
import { angleBetween } from '../values/wrap.ts';
import { type ClipWindow, evenTimes, redraw, windowIn } from './redraw.ts';
import { RootCurve } from './root-curve.ts';

const BRIDGE_KEYS_PER_SECOND = 500;

/** The time over which a velocity is measured. */
const INSTANT = 1e-3;

/** The velocity with which the curve arrives at a time, or with a `side` of 1, leaves it. */
function velocity(curve: RootCurve, time: number, side: 1 | -1): Float64Array {
  const beside = curve.at(time + side * INSTANT).position;
  return curve.at(time).position.map((lane, i) => ((beside[i] - lane) * side) / INSTANT);
}

function cubicBezier(a: number, b: number, c: number, d: number, t: number): number {
  const u = 1 - t;
  return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

export function stitchCurves(previous: RootCurve, next: RootCurve, bridge: ClipWindow): Animation {
  if (previous.is2D !== next.is2D) fail('A 2D clip cannot be stitched to a 3D one.');
  const [start, end] = windowIn(next.clip, bridge);
  const [last, first] = [previous.at(previous.clip.length), next.at(0)];
  const shift = last.position.map((lane, i) => lane - first.position[i]);
  const turn = quat.multiply([0, 0, 0, 1], last.rotation, quat.conjugate([0, 0, 0, 1], first.rotation));
  const angle = angleBetween(first.angle, last.angle);

  const from = next.at(start).position.map((lane, i) => lane + shift[i]);
  const to = next.at(end).position;
  const entry = start < INSTANT ? velocity(previous, previous.clip.length, -1) : velocity(next, start, -1);
  const exit = velocity(next, end, end > next.clip.length - INSTANT ? -1 : 1);
  const third = (end - start) / 3;

  return redraw(next, {
    times: evenTimes(start, end, BRIDGE_KEYS_PER_SECOND),
    turns: Math.abs(turn[3]) < 1 - 1e-12,
    edit(placement, time) {
      const { position, rotation } = placement;
      const t = clamp((time - start) / (end - start), 0, 1);
      for (let i = 0; i < 3 && time < end; i++) {
        const [leave, arrive] = [from[i] + entry[i] * third, to[i] - exit[i] * third];
        position[i] = time < start ? position[i] + shift[i] : cubicBezier(from[i], leave, arrive, to[i], t);
      }
      const left = cubicBezier(1, 1, 0, 0, t);
      quat.multiply(rotation, quat.slerp([0, 0, 0, 1], [...IDENTITY], turn, left), rotation);
      placement.angle += angle * left;
    },
  });
}

/**
 * A copy of `next` whose root starts where that of `previous` ends. The part before `bridge` is shifted there, the part
 * after it is kept, and a cubic Bézier joins the two with no jump in velocity.
 *
 *     const pull = stitchRootMotion(hang, pullUp, 'Skeleton3D:root', { start: 0.1, end: 0.5 });
 */
export function stitchRootMotion(
  previous: Animation,
  next: Animation,
  root: string,
  bridge: ClipWindow = {},
): Animation {
  return stitchCurves(RootCurve.of(previous, root), RootCurve.of(next, root), bridge);
}
