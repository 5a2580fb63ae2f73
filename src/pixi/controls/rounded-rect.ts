import { clamp } from '../../values/approx.ts';

/** The most straight pieces that Godot makes a corner of. */
const MAX_DETAIL = 20;

/** By corner, clockwise from the top left, the sides that meet there: first the upright one, then the level one. */
export const CORNER_SIDES: readonly (readonly number[])[] = [
  [0, 1],
  [2, 1],
  [2, 3],
  [0, 3],
];

/** By axis, each corner's neighbour along it. */
export const NEIGHBORS: readonly (readonly number[])[] = [
  [1, 0, 3, 2],
  [3, 2, 1, 0],
];

/** The direction in which a side moves into the rectangle. */
export function inward(side: number): number {
  return side < 2 ? 1 : -1;
}

/** A rectangle with round corners, which may be skewed. It gives the outlines that run parallel to its own. */
export class RoundedRect {
  /** Where its left, top, right and bottom sides are. */
  readonly edges: Float64Array = new Float64Array(4);
  /** By corner. */
  readonly radii: Float64Array = new Float64Array(4);
  readonly skew: Float64Array = new Float64Array(2);
  #detail = 1;
  readonly #radiiThere = new Float64Array(4);
  readonly #point = new Float64Array(2);

  /** How many straight pieces make a corner. */
  set detail(detail: number) {
    this.#detail = clamp(Math.trunc(detail) || 1, 1, MAX_DETAIL);
  }

  get pointCount(): number {
    return 4 * (this.#detail + 1);
  }

  /** Fills `out` with the x and y of the points, clockwise, of the outline whose sides are at `edges`. */
  trace(out: number[], edges: Float64Array): void {
    const point = this.#point;
    const own = this.edges;
    for (let corner = 0; corner < 4; corner++) {
      const sides = CORNER_SIDES[corner];
      const inset = Math.min(this.#inset(edges, sides[0]), this.#inset(edges, sides[1]));
      this.#radiiThere[corner] = Math.max(this.radii[corner] - inset, 0);
    }
    for (let corner = 0, at = 0; corner < 4; corner++) {
      for (let step = 0; step <= this.#detail; step++) {
        const angle = ((corner + step / this.#detail) * Math.PI) / 2;
        for (let axis = 0; axis < 2; axis++) {
          const side = CORNER_SIDES[corner][axis];
          const reach = 1 - Math.abs(axis ? Math.sin(angle) : Math.cos(angle));
          point[axis] = edges[side] + inward(side) * reach * this.#fittingRadius(edges, corner, axis);
        }
        out[at++] = point[0] - this.skew[0] * (point[1] - (own[1] + own[3]) / 2);
        out[at++] = point[1] - this.skew[1] * (point[0] - (own[0] + own[2]) / 2);
      }
    }
  }

  #inset(edges: Float64Array, side: number): number {
    return inward(side) * (edges[side] - this.edges[side]);
  }

  /** Two corners that are too large for the side between them are flattened, most where the outline is furthest in. */
  #fittingRadius(edges: Float64Array, corner: number, axis: number): number {
    const radius = this.#radiiThere[corner];
    const room = Math.max(edges[axis + 2] - edges[axis], 0);
    const excess = radius + this.#radiiThere[NEIGHBORS[axis][corner]] - room;
    if (excess <= 0) return radius;
    const share =
      this.#inset(edges, CORNER_SIDES[corner][axis]) / (this.#inset(edges, axis) + this.#inset(edges, axis + 2));
    return clamp(radius - excess * (share >= 0 && share <= 1 ? share : 0.5), Math.max(radius - excess, 0), room);
  }
}
