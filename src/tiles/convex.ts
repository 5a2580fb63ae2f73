import { clipEars, signedArea } from '../values/ear-clipping.ts';
import type { Pair } from './cell.ts';

/** Positive where the way from `a` through `b` to `c` turns clockwise on the screen. */
function turn(a: Pair, b: Pair, c: Pair): number {
  return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
}

function turns(ring: readonly Pair[]): number[] {
  return ring.map((point, i) => turn(ring.at(i - 1) as Pair, point, ring[(i + 1) % ring.length]));
}

/** The ring, from one of its corners round to the corner before that. */
function startingAt(ring: number[], corner: number): number[] {
  const at = ring.indexOf(corner);
  return [...ring.slice(at), ...ring.slice(0, at)];
}

/** The same points in the order that goes clockwise on the screen. */
export function clockwise<Point extends Pair>(points: readonly Point[]): Point[] {
  return signedArea(points) < 0 ? [...points].reverse() : [...points];
}

/**
 * Cuts a polygon into convex ones, by Hertel and Mehlhorn's method: it is cut into triangles, and then each cut is undone
 * that leaves no dent. A polygon that crosses itself gives none.
 */
export function convexParts(outline: readonly Pair[]): Pair[][] {
  const points = outline.filter(([x, y], i) => x !== outline.at(i - 1)?.[0] || y !== outline.at(i - 1)?.[1]);
  const pointsOf = (ring: number[]): Pair[] => ring.map((corner) => points[corner]);
  const parts = new Set<number[]>();
  /** The part that has each edge, by the edge's two corners in their order. */
  const owners = new Map<string, number[]>();
  const triangles = clipEars(points);
  for (let at = 0; at < triangles.length; at += 3) {
    const triangle = triangles.slice(at, at + 3);
    let part = triangle;
    for (const [i, from] of triangle.entries()) {
      const to = triangle[(i + 1) % 3];
      const neighbor = owners.get(`${to} ${from}`);
      const joined = neighbor && [...startingAt(part, to), ...startingAt(neighbor, from).slice(1, -1)];
      if (!neighbor || !joined || turns(pointsOf(joined)).some((angle) => angle < 0)) continue;
      parts.delete(neighbor);
      part = joined;
    }
    parts.add(part);
    for (const [i, from] of part.entries()) owners.set(`${from} ${part[(i + 1) % part.length]}`, part);
  }
  // Physics libraries refuse a corner that is straight, and a polygon with no area.
  return [...parts].map(pointsOf).flatMap((ring) => {
    const angles = turns(ring);
    const corners = ring.filter((_, i) => angles[i] > 0);
    return corners.length >= 3 ? [corners] : [];
  });
}
