import { isZero } from './approx.ts';
import { isNumbers, type Resource } from './value.ts';

const f32 = Math.fround;

/** One axis of a cubic Bézier curve, rounded as Godot's 32-bit arithmetic rounds it. */
export function bezier(start: number, first: number, second: number, end: number, t: number): number {
  const u = f32(1 - t);
  const uu = f32(u * u);
  const tt = f32(t * t);
  const head = f32(f32(start * f32(uu * u)) + f32(f32(f32(first * uu) * t) * 3));
  return f32(f32(head + f32(f32(f32(second * u) * tt) * 3)) + f32(end * f32(tt * t)));
}

export type CurvePoint = readonly [x: number, y: number, leftTangent: number, rightTangent: number];

/** Godot's Curve, which shapes a fade. */
export class Curve {
  readonly #points: CurvePoint[] = [];

  constructor(points: Iterable<CurvePoint> = []) {
    for (const [x, y, left, right] of points) this.addPoint([x, y], left, right);
  }

  addPoint(position: readonly [number, number], leftTangent = 0, rightTangent = 0): void {
    this.#points.push([f32(position[0]), f32(position[1]), f32(leftTangent), f32(rightTangent)]);
    this.#points.sort((a, b) => a[0] - b[0]);
  }

  sample(offset: number): number {
    const points = this.#points;
    let next = 0;
    while (next < points.length && points[next][0] < offset) next++;
    if (next === 0 || next === points.length) return points.at(next && -1)?.[1] ?? 0;
    const a = points[next - 1];
    const b = points[next];
    const width = f32(b[0] - a[0]);
    if (isZero(width)) return b[1];
    const third = f32(width / 3);
    const t = f32(f32(offset - a[0]) / width);
    return bezier(a[1], f32(a[1] + f32(third * a[3])), f32(b[1] - f32(third * b[2])), b[1], t);
  }
}

/** A Curve resource holds five values for each point: its position, its two tangents, and their modes. */
export function readCurve(resource: Resource): Curve {
  const data = resource.get('_data');
  const points = (Array.isArray(data) ? data : []).flatMap((position, i, all): CurvePoint[] =>
    isNumbers(position) ? [[position[0], position[1], Number(all[i + 1]), Number(all[i + 2])]] : [],
  );
  return new Curve(points);
}
