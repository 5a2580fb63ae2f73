import { type Placement, ROTATION, X, Y } from '../values/matrix.ts';
import { angleBetween, TAU } from '../values/wrap.ts';

type PathPoint = readonly number[];
/** The four control points of a cubic Bézier curve. */
type BezierSegment = readonly PathPoint[];

const MAX_HALVINGS = 10;

function distance(a: PathPoint, b: PathPoint): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

function weigh(segment: BezierSegment, weights: number[]): PathPoint {
  return [0, 1].map((axis) => segment.reduce((sum, point, i) => sum + point[axis] * weights[i], 0));
}

function pointAt(segment: BezierSegment, t: number): PathPoint {
  const u = 1 - t;
  return weigh(segment, [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t]);
}

function headingAt(segment: BezierSegment, t: number): number {
  // With no handle, a curve has no direction at its very end, so look from just inside.
  const inner = Math.min(Math.max(t, 1e-6), 1 - 1e-6);
  const u = 1 - inner;
  const [x, y] = weigh(segment, [-u * u, u * u - 2 * u * inner, 2 * u * inner - inner * inner, inner * inner]);
  return Math.atan2(y, x);
}

/** There are three vectors for each point: its two handles, then its position. */
function segmentsOf(vectors: readonly PathPoint[]): BezierSegment[] {
  const handle = (at: number, position: number): PathPoint => weigh([vectors[at], vectors[position]], [1, 1]);
  const segments: BezierSegment[] = [];
  for (let i = 2; i + 3 < vectors.length; i += 3) {
    segments.push([vectors[i], handle(i - 1, i), handle(i + 1, i + 3), vectors[i + 3]]);
  }
  return segments;
}

/** A Curve2D as a line of points, which are where Godot puts them: distances are measured along this line. */
export class BakedPath {
  readonly length: number;
  readonly #points: PathPoint[] = [];
  /** Each is within half a turn of the one before. */
  readonly #headings: number[] = [];
  readonly #distances: number[] = [];

  constructor(vectors: readonly PathPoint[], interval: number) {
    const halve = (segment: BezierSegment, from: number, to: number, depth: number): void => {
      if (depth < MAX_HALVINGS && distance(pointAt(segment, from), pointAt(segment, to)) > interval) {
        halve(segment, from, (from + to) / 2, depth + 1);
        halve(segment, (from + to) / 2, to, depth + 1);
      } else this.#add(segment, to);
    };
    for (const [i, segment] of segmentsOf(vectors).entries()) {
      if (i === 0) this.#add(segment, 0);
      halve(segment, 0, 1, 0);
    }
    this.length = this.#distances.at(-1) ?? 0;
  }

  /** Sets the position and the rotation of `out` to those at a distance from 0 to `length`. */
  sample(out: Placement, distance: number, isCubic: boolean): void {
    const points = this.#points;
    const distances = this.#distances;
    let before = 0;
    for (let after = points.length - 1; after - before > 1; ) {
      const middle = (before + after) >> 1;
      if (distance <= distances[middle]) after = middle;
      else before = middle;
    }
    const t = (distance - distances[before]) / (distances[before + 1] - distances[before]) || 0;
    for (let axis = X; axis <= Y; axis++) {
      const from = points[before][axis];
      const step = points[before + 1][axis] - from;
      const entry = (from + step - points[Math.max(before - 1, 0)][axis]) / 2;
      const exit = (points[Math.min(before + 2, points.length - 1)][axis] - from) / 2;
      const bulge = isCubic ? t * (1 - t) * ((entry - step) * (1 - t) - (exit - step) * t) : 0;
      out[axis] = from + step * t + bulge;
    }
    const heading = this.#headings[before] * (1 - t) + this.#headings[before + 1] * t;
    out[ROTATION] = heading - Math.round(heading / TAU) * TAU;
  }

  #add(segment: BezierSegment, t: number): void {
    const point = pointAt(segment, t);
    this.#distances.push((this.#distances.at(-1) ?? 0) + distance(this.#points.at(-1) ?? point, point));
    this.#points.push(point);
    const previous = this.#headings.at(-1) ?? 0;
    this.#headings.push(previous + angleBetween(previous, headingAt(segment, t)));
  }
}
