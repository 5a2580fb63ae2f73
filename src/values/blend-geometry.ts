/** Which points of a blend space a position calls on, and how much, in Godot's 32-bit arithmetic. */
import { isNear } from './approx.ts';
import { ascending, cross, dot, type Point, type Triangle } from './triangulation.ts';

const f32 = Math.fround;

/** The weight of a point that takes no part. A corner of the chosen triangle takes part even at a weight of 0. */
export const UNUSED = -1;

/** Set `position`, call `interpolate` or `nearest`, and read `weights`. */
export interface BlendGeometry {
  readonly position: Float32Array | Float64Array;
  readonly weights: Float32Array;
  interpolate(): void;
  /** The index of the nearest point. The first wins a tie. */
  nearest(): number;
  distance(point: number): number;
}

export class Line implements BlendGeometry {
  readonly position: Float64Array = new Float64Array(1);
  readonly weights: Float32Array;
  readonly #points: Float32Array;

  constructor(points: readonly number[]) {
    this.#points = Float32Array.from(points);
    this.weights = new Float32Array(points.length);
  }

  interpolate(): void {
    const { weights } = this;
    const points = this.#points;
    const x = this.position[0];
    let low = -1;
    let high = -1;
    for (let i = 0; i < points.length; i++) {
      weights[i] = UNUSED;
      if (points[i] <= x) {
        if (low < 0 || points[i] > points[low]) low = i;
      } else if (high < 0 || points[i] < points[high]) high = i;
    }
    if (low < 0 || high < 0) {
      weights[Math.max(low, high)] = 1;
    } else {
      weights[high] = f32(x - points[low]) / f32(points[high] - points[low]);
      weights[low] = 1 - weights[high];
    }
  }

  nearest(): number {
    const points = this.#points;
    const x = this.position[0];
    let best = 0;
    for (let i = 1; i < points.length; i++) if (Math.abs(points[i] - x) < Math.abs(points[best] - x)) best = i;
    return best;
  }

  distance(point: number): number {
    return Math.abs(this.#points[point] - this.position[0]);
  }
}

export class Plane implements BlendGeometry {
  readonly position: Float32Array = new Float32Array(2);
  readonly weights: Float32Array;
  readonly #x: Float32Array;
  readonly #y: Float32Array;
  /** Three a triangle, each three ascending. */
  readonly #corners: Int32Array;

  constructor(points: readonly Point[], triangles: readonly Triangle[]) {
    this.#x = Float32Array.from(points, (point) => point[0]);
    this.#y = Float32Array.from(points, (point) => point[1]);
    this.#corners = Int32Array.from(triangles.flatMap((corners) => [...corners].sort(ascending)));
    this.weights = new Float32Array(points.length);
  }

  interpolate(): void {
    const corners = this.#corners;
    for (let i = 0; i < this.weights.length; i++) this.weights[i] = UNUSED;
    for (let i = 0; i < corners.length; i += 3) {
      if (this.#holds(corners[i], corners[i + 1], corners[i + 2])) {
        this.#weighInside(corners[i], corners[i + 1], corners[i + 2]);
        return;
      }
    }
    this.#weighNearestEdge();
  }

  nearest(): number {
    let best = 0;
    let least = Infinity;
    const px = this.position[0];
    const py = this.position[1];
    for (let i = 0; i < this.#x.length; i++) {
      const x = f32(this.#x[i] - px);
      const y = f32(this.#y[i] - py);
      const distance = dot(x, y, x, y);
      if (distance < least) {
        best = i;
        least = distance;
      }
    }
    return best;
  }

  distance(point: number): number {
    return Math.hypot(this.#x[point] - this.position[0], this.#y[point] - this.position[1]);
  }

  #holds(a: number, b: number, c: number): boolean {
    const side = this.#turnsLeft(a, b);
    return this.#turnsLeft(b, c) === side && this.#turnsLeft(c, a) === side;
  }

  #turnsLeft(a: number, b: number): boolean {
    const x = this.position[0];
    const y = this.position[1];
    return cross(f32(this.#x[a] - x), f32(this.#y[a] - y), f32(this.#x[b] - x), f32(this.#y[b] - y)) > 0;
  }

  #isAt(point: number): boolean {
    return isNear(this.position[0], this.#x[point]) && isNear(this.position[1], this.#y[point]);
  }

  #weighInside(a: number, b: number, c: number): void {
    const { weights } = this;
    const corner = this.#isAt(a) ? a : this.#isAt(b) ? b : this.#isAt(c) ? c : -1;
    weights[a] = weights[b] = weights[c] = 0;
    if (corner >= 0) weights[corner] = 1;
    else this.#weighBarycentric(a, b, c);
  }

  #weighBarycentric(a: number, b: number, c: number): void {
    const { weights } = this;
    const bx = f32(this.#x[b] - this.#x[a]);
    const by = f32(this.#y[b] - this.#y[a]);
    const cx = f32(this.#x[c] - this.#x[a]);
    const cy = f32(this.#y[c] - this.#y[a]);
    const px = f32(this.position[0] - this.#x[a]);
    const py = f32(this.position[1] - this.#y[a]);
    const bb = dot(bx, by, bx, by);
    const bc = dot(bx, by, cx, cy);
    const cc = dot(cx, cy, cx, cy);
    const pb = dot(px, py, bx, by);
    const pc = dot(px, py, cx, cy);
    const area = cross(bb, bc, bc, cc);
    if (area !== 0) {
      weights[b] = cross(cc, bc, pc, pb) / area;
      weights[c] = cross(bb, bc, pb, pc) / area;
    }
    weights[a] = f32(1 - weights[b]) - weights[c];
  }

  #weighNearestEdge(): void {
    const { weights } = this;
    const corners = this.#corners;
    let least = Infinity;
    let best = -1;
    let share = 0;
    for (let i = 0; i < corners.length; i++) {
      this.#project(corners[i], corners[following(i)]);
      if (best < 0 || projection[DISTANCE] < least) {
        least = projection[DISTANCE];
        share = projection[SHARE];
        best = i;
      }
    }
    if (best < 0) return;
    weights[corners[following(following(best))]] = 0;
    weights[corners[following(best)]] = share;
    weights[corners[best]] = 1 - share;
  }

  /** Finds the point of an edge that is nearest to the position. */
  #project(a: number, b: number): void {
    const ax = this.#x[a];
    const ay = this.#y[a];
    const ex = f32(this.#x[b] - ax);
    const ey = f32(this.#y[b] - ay);
    const span = dot(ex, ey, ex, ey);
    const t = span && Math.max(0, f32(dot(ex, ey, f32(this.position[0] - ax), f32(this.position[1] - ay)) / span));
    const x = t < 1 ? f32(ax + f32(ex * t)) : this.#x[b];
    const y = t < 1 ? f32(ay + f32(ey * t)) : this.#y[b];
    const dx = f32(x - this.position[0]);
    const dy = f32(y - this.position[1]);
    const sx = f32(x - ax);
    const sy = f32(y - ay);
    projection[DISTANCE] = Math.sqrt(dot(dx, dy, dx, dy));
    projection[SHARE] = span && f32(Math.sqrt(dot(sx, sy, sx, sy))) / f32(Math.sqrt(span));
  }
}

const projection = /* @__PURE__ */ new Float32Array(2);
const DISTANCE = 0;
const SHARE = 1;

/** The next corner of the same triangle. */
function following(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}
