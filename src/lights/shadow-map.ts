/**
 * A light's shadow map is one row of rays, each with the depth at which it first meets an occluder. It is filled here
 * and not on the GPU, since a row is so short that this is quicker than a render pass for each light.
 */

/** Godot's default, which also sets how wide a shadow's soft edge is. */
export const RAYS = 2048;

/** The depth of a ray that meets nothing. */
export const OPEN = 1e30;

/** As an OccluderPolygon2D's `cull_mode` counts: which edges let light through, by the way that they run around it. */
export const Cull = { none: 0, clockwise: 1, counterClockwise: 2 } as const;

/** An occluder's edge, in the space of the light. */
export class OccluderEdge {
  fromX = 0.5;
  fromY = 0.5;
  toX = 0.5;
  toY = 0.5;
  cull: number = Cull.none;
}

/** A point light's rays go through evenly spaced points of a square around it, clockwise from the top right corner. */
const DIRECTIONS = Float64Array.from({ length: RAYS * 2 }, (_, i) => {
  const around = (((i >> 1) + 0.5) / RAYS) * 8;
  // Each coordinate stays at 1 along one side, falls along the next, stays at -1, and rises again.
  const fromMiddleOfSide = Math.abs(((around + (i % 2 === 0 ? 3 : 1)) % 8) - 4);
  return Math.min(Math.max(2 - fromMiddleOfSide, -1), 1);
});

/** Where among the rays a point lies, from 0 to `RAYS`. The lighting shader has the same function. */
function rayThrough(x: number, y: number): number {
  const slant = (y - x) / Math.max(Math.abs(x), Math.abs(y));
  return ((x + y >= 0 ? 2 + slant : 6 - slant) / 8) * RAYS;
}

function isCulled(cull: number, isClockwise: boolean): boolean {
  return cull === (isClockwise ? Cull.clockwise : Cull.counterClockwise);
}

export class ShadowMap {
  readonly depths: Float32Array;
  /** What is nearer than this casts no shadow. */
  near = 0.5;

  constructor(depths: Float32Array) {
    this.depths = depths;
  }

  /** For a light at the origin. The depth of a point is the larger of its distances along the two axes. */
  addAroundPoint({ fromX, fromY, toX, toY, cull }: OccluderEdge): void {
    const { depths, near } = this;
    const sweep = fromX * toY - fromY * toX;
    if (!(Math.abs(sweep) > 0) || isCulled(cull, sweep > 0)) return;
    const from = Math.round(rayThrough(fromX, fromY));
    const to = Math.round(rayThrough(toX, toY));
    const first = sweep > 0 ? from : to;
    const count = ((sweep > 0 ? to : from) - first) & (RAYS - 1);
    for (let i = 0; i < count; i++) {
      const ray = (first + i) & (RAYS - 1);
      const depth = sweep / (DIRECTIONS[ray * 2] * (toY - fromY) - DIRECTIONS[ray * 2 + 1] * (toX - fromX));
      if (depth >= near && depth < depths[ray]) depths[ray] = depth;
    }
  }

  /** For light that runs along the y axis, in rays that cover x from 0 to 1. The depth of a point is its y. */
  addAcrossBeam({ fromX, fromY, toX, toY, cull }: OccluderEdge): void {
    const { depths, near } = this;
    // Godot culls the opposite side here to the one that it does for a point light.
    if (isCulled(cull, toX > fromX)) return;
    const slope = (toY - fromY) / (toX - fromX);
    const end = Math.min(Math.round(Math.max(fromX, toX) * RAYS), RAYS);
    for (let ray = Math.max(Math.round(Math.min(fromX, toX) * RAYS), 0); ray < end; ray++) {
      const depth = fromY + ((ray + 0.5) / RAYS - fromX) * slope;
      if (depth >= near && depth < depths[ray]) depths[ray] = depth;
    }
  }
}
