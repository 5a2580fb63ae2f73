/**
 * Delaunay triangulation by Bowyer and Watson's method. Four points on a circle have two valid answers, with different
 * weights, so this rounds to 32 bits and keeps its triangles in the order that makes ties break as Godot's do.
 */

const f32 = Math.fround;

export type Point = readonly [number, number];
export type Triangle = readonly [number, number, number];

interface DelaunayTriangle {
  corners: Triangle;
  centre: Point;
  radiusSquared: number;
}

export function dot(ax: number, ay: number, bx: number, by: number): number {
  return f32(f32(ax * bx) + f32(ay * by));
}

export function cross(ax: number, ay: number, bx: number, by: number): number {
  return f32(f32(ax * by) - f32(ay * bx));
}

const minus = (a: Point, b: Point): Point => [f32(a[0] - b[0]), f32(a[1] - b[1])];
const lengthSquared = (v: Point): number => dot(...v, ...v);

function circumscribe(points: readonly Point[], corners: Triangle): DelaunayTriangle {
  const origin = points[corners[0]];
  const a = minus(points[corners[1]], origin);
  const b = minus(points[corners[2]], origin);
  const along = (axis: number): number =>
    f32(cross(b[axis], a[axis], lengthSquared(b), lengthSquared(a)) / (cross(...a, ...b) * 2));
  const offset: Point = [along(1), -along(0)];
  return { corners, centre: minus(offset, [-origin[0], -origin[1]]), radiusSquared: lengthSquared(offset) };
}

function enclosingTriangle(points: readonly Point[]): Point[] {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    let [low, size] = [points[0][axis], 0];
    for (const point of points) {
      const high = Math.max(f32(low + size), point[axis]);
      low = Math.min(low, point[axis]);
      size = f32(high - low);
    }
    return [f32(low + size / 2), size];
  });
  const reach = Math.max(width, height);
  return [
    [f32(x - reach * 16), f32(y - reach)],
    [x, f32(y + reach * 16)],
    [f32(x + reach * 16), f32(y - reach)],
  ];
}

export const ascending = (a: number, b: number): number => a - b;

/** Takes 32-bit points. Points on one line give no triangle. */
export function triangulate(points: readonly Point[]): Triangle[] {
  const count = points.length;
  if (count < 3) return [];
  const all = [...points, ...enclosingTriangle(points)];
  let cells = [circumscribe(all, [count, count + 1, count + 2])];
  points.forEach((point, index) => {
    const broken = cells.filter((cell) => lengthSquared(minus(point, cell.centre)) < cell.radiusSquared);
    const rim = new Map<string, number[]>();
    for (const { corners } of broken.reverse()) {
      corners.forEach((corner, i) => {
        const edge = [corner, corners[(i + 1) % 3]].sort(ascending);
        if (!rim.delete(`${edge}`)) rim.set(`${edge}`, edge);
      });
    }
    cells = cells.filter((cell) => !broken.includes(cell));
    for (const [a, b] of rim.values()) cells.push(circumscribe(all, [a, b, index]));
  });
  return cells.map((cell) => cell.corners).filter((corners) => Math.max(...corners) < count);
}
