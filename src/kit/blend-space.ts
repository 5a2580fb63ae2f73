import { checkFinite, fail } from '../base/errors.ts';
import { EPSILON } from '../values/approx.ts';
import { type BlendGeometry, Line, Plane } from '../values/blend-geometry.ts';
import { type Point, type Triangle, triangulate } from '../values/triangulation.ts';
import type { WeightMap } from './mix.ts';

export interface BlendSpaceOptions {
  /** Gives all the weight to the nearest point, as sprite frames need. */
  readonly discrete?: boolean;
}

export interface BlendSpace2DOptions extends BlendSpaceOptions {
  /** Three indices of points each. By default they are Delaunay's, with ties broken as Godot breaks them. */
  readonly triangles?: readonly (readonly number[])[];
}

/** Clips placed along one axis. A position blends the two on either side of it. */
export class BlendSpace1D {
  readonly #space: BlendSpace2D;

  constructor(points: readonly (readonly [clip: string, position: number])[], { discrete }: BlendSpaceOptions = {}) {
    this.#space = new BlendSpace2D(
      points.map(([clip, x]) => [clip, [x, 0]]),
      { discrete },
    );
  }

  weights(x: number): WeightMap {
    return this.#space.weights(x, 0);
  }
}

/** Clips placed on a plane. A position blends the corners of its triangle, or else the ends of the nearest edge. */
export class BlendSpace2D {
  /** Empty where the points lie on one line. */
  readonly triangles: readonly Triangle[];
  readonly #clips: readonly string[];
  readonly #geometry: BlendGeometry;
  /** The direction of the points' line, if they have no triangle. */
  readonly #axis: Point | undefined;
  readonly #isDiscrete: boolean | undefined;

  constructor(points: readonly (readonly [clip: string, position: Point])[], options: BlendSpace2DOptions = {}) {
    if (points.length === 0) fail('A blend space needs at least one point.');
    const places = points.map(([clip, place]) => toPoint(`The position of "${clip}"`, place[0], place[1]));
    this.#clips = points.map(([clip]) => clip);
    for (const [i, place] of places.entries()) {
      const first = places.findIndex((other) => distance(place, other) === 0);
      if (first < i) fail(`"${points[first][0]}" and "${points[i][0]}" have the same position.`);
    }
    const hasArea = (corners: readonly number[]): corners is Triangle =>
      corners.length === 3 && corners.every((corner) => places[corner]) && !isFlat(corners.map((i) => places[i]));
    for (const corners of options.triangles ?? []) {
      if (!hasArea(corners)) fail(`The triangle [${corners}] must be the indices of three points, not on one line.`);
    }
    this.triangles = (options.triangles?.length ? options.triangles : cover(places)).filter(hasArea);
    const axis = this.triangles.length > 0 ? undefined : axisOf(places);
    this.#geometry = axis ? new Line(places.map((place) => along(axis, place))) : new Plane(places, this.triangles);
    this.#axis = axis;
    this.#isDiscrete = options.discrete;
  }

  /** Every clip of the space, with exactly 0 for those that take no part. */
  weights(x: number, y: number): WeightMap {
    const geometry = this.#geometry;
    const point = toPoint('A blend position', x, y);
    geometry.position.set(this.#axis ? [along(this.#axis, point)] : point);
    if (this.#isDiscrete) geometry.weights.fill(0)[geometry.nearest()] = 1;
    else geometry.interpolate();

    // Rounding to 32 bits can leave a weight just under 0, and the total just off 1.
    const shares = this.#clips.map((_, i) => Math.max(geometry.weights[i], 0));
    const total = shares.reduce((a, b) => a + b);
    const weights = Object.fromEntries(this.#clips.map((clip) => [clip, 0]));
    for (const [i, clip] of this.#clips.entries()) weights[clip] += shares[i] / total;
    return weights;
  }
}

function toPoint(what: string, x: number, y: number): Point {
  const point = [Math.fround(x), Math.fround(y)] as const;
  for (const coordinate of point) checkFinite(what, coordinate);
  return point;
}

/** Godot leaves points out of a long, thin space. Such a space is triangulated again, squeezed to a square. */
function cover(points: readonly Point[]): Triangle[] {
  const triangles = triangulate(points);
  if (new Set(triangles.flat()).size === points.length) return triangles;
  const [width, height] = [0, 1].map(
    (axis) => Math.max(...points.map((p) => Math.abs(p[axis] - points[0][axis]))) || 1,
  );
  return triangulate(points.map(([x, y]) => [x / width, y / height]));
}

function distance(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

function along(axis: Point, point: Point): number {
  return axis[0] * point[0] + axis[1] * point[1];
}

/** The unit vector from the first point to the one farthest from it. */
function axisOf(points: readonly Point[]): Point {
  const [from] = points;
  const to = points.reduce((far, point) => (distance(from, point) > distance(from, far) ? point : far));
  const length = distance(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

function isFlat([a, b, c]: readonly Point[]): boolean {
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  return Math.abs(area) <= EPSILON * distance(a, b) * distance(a, c);
}
