import type { Resource } from '../values/value.ts';

/** What a LightOccluder2D, or one polygon of a cell's tile, casts shadows with. */
export interface Occluder {
  /** An OccluderPolygon2D. */
  readonly polygon: Resource;
  /** From the polygon's space to its node's, as six numbers. */
  readonly transform: readonly number[];
  /** No point of it is further from its origin than this, along either axis. */
  readonly reach: number;
  readonly lightMask: number;
  /** Godot makes a new polygon for a flipped cell, which is closed and culls neither side, whatever this one says. */
  readonly isFlipped: boolean;
}
