import { EPSILON } from './approx.ts';

export type Corner = readonly number[];

const f32 = Math.fround;

/** Twice the triangle's signed area, in 32 bits: whether a point is on an edge decides which ear goes first. */
function turn(a: Corner, b: Corner, c: Corner): number {
  return f32(f32(f32(b[0] - a[0]) * f32(c[1] - a[1])) - f32(f32(b[1] - a[1]) * f32(c[0] - a[0])));
}

export function signedArea(points: readonly Corner[]): number {
  return points.reduce((sum, point, i) => sum + turn([0, 0], points.at(i - 1) as Corner, point), 0) / 2;
}

/**
 * Cuts a polygon into triangles, as indices of its points. How a skinned or vertex-coloured polygon looks depends on
 * the cuts, so ears go in Godot's order, which no library follows. A polygon that crosses itself gives none.
 */
export function clipEars(points: readonly Corner[]): number[] {
  const ring = signedArea(points) > 0 ? [...points.keys()] : [...points.keys()].reverse();
  const triangles: number[] = [];
  // When no proper ear is left, flat ones and those that other points only touch will do.
  let isLenient = false;
  const isEar = (corners: number[]): boolean => {
    const [a, b, c] = corners.map((index) => points[index]);
    const blocks = (point: Corner): boolean => {
      const depth = Math.min(turn(a, b, point), turn(b, c, point), turn(c, a, point));
      return isLenient ? depth > 0 : depth >= 0;
    };
    if (turn(a, b, c) < (isLenient ? -EPSILON : EPSILON)) return false;
    return ring.every((index) => corners.includes(index) || !blocks(points[index]));
  };
  for (let tip = ring.length - 1, misses = 0; ring.length > 2; ) {
    if (misses === 2 * ring.length) {
      if (isLenient) return [];
      isLenient = true;
      misses = -1;
    }
    const before = tip % ring.length;
    tip = (before + 1) % ring.length;
    const corners = [ring[before], ring[tip], ring[(tip + 1) % ring.length]];
    misses++;
    if (!isEar(corners)) continue;
    triangles.push(...corners);
    ring.splice(tip, 1);
    misses = 0;
  }
  return triangles;
}
