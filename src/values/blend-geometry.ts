/** Which points of a blend space a position calls on, and how much, in Godot's 32-bit arithmetic. */
import { EPSILON } from './approx.ts';
import { ascending, type Point, type Triangle } from './triangulation.ts';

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
}

export class Line implements BlendGeometry {
  readonly position: Float64Array = new Float64Array(1);
  declare readonly weights: Float32Array;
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
}

/** Its sums are written out where `dot` and `cross` would do, because V8 allocates for a call that it does not inline. */
export class Plane implements BlendGeometry {
  readonly position: Float32Array = new Float32Array(2);
  declare readonly weights: Float32Array;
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
    const { weights } = this;
    for (let i = 0; i < weights.length; i++) weights[i] = UNUSED;
    for (let i = 0; i < corners.length; i += 3)
      if (this.#weighInside(corners[i], corners[i + 1], corners[i + 2])) return;
    this.#weighNearestEdge();
  }

  nearest(): number {
    let best = 0;
    let least = Infinity;
    const px = this.position[0];
    const py = this.position[1];
    const xs = this.#x;
    const ys = this.#y;
    for (let i = 0; i < xs.length; i++) {
      const x = xs[i] - px;
      const y = ys[i] - py;
      // Godot's rounding is slow, and matters only in a near tie.
      if (x * x + y * y > least * 1.1) continue;
      const distance = f32(f32(f32(x) * f32(x)) + f32(f32(y) * f32(y)));
      if (distance < least) {
        best = i;
        least = distance;
      }
    }
    return best;
  }

  /** Returns false if the position is outside the triangle. */
  #weighInside(a: number, b: number, c: number): boolean {
    const { weights } = this;
    const xs = this.#x;
    const ys = this.#y;
    const x = this.position[0];
    const y = this.position[1];
    const ax = f32(xs[a] - x);
    const ay = f32(ys[a] - y);
    const bx = f32(xs[b] - x);
    const by = f32(ys[b] - y);
    const cx = f32(xs[c] - x);
    const cy = f32(ys[c] - y);
    const turnsLeft = f32(ax * by) > f32(ay * bx);
    if (f32(bx * cy) > f32(by * cx) !== turnsLeft || f32(cx * ay) > f32(cy * ax) !== turnsLeft) return false;

    const nearX = EPSILON * Math.max(Math.abs(x), 1);
    const nearY = EPSILON * Math.max(Math.abs(y), 1);
    weights[a] = weights[b] = weights[c] = 0;
    if (Math.abs(ax) < nearX && Math.abs(ay) < nearY) weights[a] = 1;
    else if (Math.abs(bx) < nearX && Math.abs(by) < nearY) weights[b] = 1;
    else if (Math.abs(cx) < nearX && Math.abs(cy) < nearY) weights[c] = 1;
    else {
      // Barycentric weights, from the sides u and v that leave a.
      const ux = f32(xs[b] - xs[a]);
      const uy = f32(ys[b] - ys[a]);
      const vx = f32(xs[c] - xs[a]);
      const vy = f32(ys[c] - ys[a]);
      const uu = f32(f32(ux * ux) + f32(uy * uy));
      const uv = f32(f32(ux * vx) + f32(uy * vy));
      const vv = f32(f32(vx * vx) + f32(vy * vy));
      const pu = -f32(f32(ax * ux) + f32(ay * uy));
      const pv = -f32(f32(ax * vx) + f32(ay * vy));
      const area = f32(f32(uu * vv) - f32(uv * uv));
      weights[b] = area && f32(f32(vv * pu) - f32(uv * pv)) / area;
      weights[c] = area && f32(f32(uu * pv) - f32(uv * pu)) / area;
      weights[a] = f32(1 - weights[b]) - weights[c];
    }
    return true;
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
    const span = f32(f32(ex * ex) + f32(ey * ey));
    const along = f32(f32(ex * f32(this.position[0] - ax)) + f32(ey * f32(this.position[1] - ay)));
    const t = span && Math.max(0, f32(along / span));
    const x = t < 1 ? f32(ax + f32(ex * t)) : this.#x[b];
    const y = t < 1 ? f32(ay + f32(ey * t)) : this.#y[b];
    const dx = f32(x - this.position[0]);
    const dy = f32(y - this.position[1]);
    const sx = f32(x - ax);
    const sy = f32(y - ay);
    projection[DISTANCE] = Math.sqrt(f32(f32(dx * dx) + f32(dy * dy)));
    projection[SHARE] = span && f32(Math.sqrt(f32(f32(sx * sx) + f32(sy * sy)))) / f32(Math.sqrt(span));
  }
}

const projection = /* @__PURE__ */ new Float32Array(2);
const DISTANCE = 0;
const SHARE = 1;

/** The next corner of the same triangle. */
function following(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}
