import { Matrix4, type Object3D } from 'three';

/** The numbers of a 4 × 4 matrix, column by column. */
export const MATRIX = 16;

/** A skeleton's pose and its place in the world, from which every bone's world matrix follows. */
export interface PlacedPose {
  /** Each bone's matrix in the skeleton's own space. */
  readonly matrices: Float32Array;
  /** The object whose own space that is. */
  readonly origin: Object3D;
  /** Goes up when the pose changes, or the origin may have moved. */
  version: number;
}

/** Stands in for a bone's `matrixWorld`, and is multiplied out only when something reads it. */
export class BoneMatrix {
  readonly pose: PlacedPose;
  /** Where the bone starts among the pose's matrices. */
  readonly at: number;
  readonly #elements: number[] = new Matrix4().elements;
  #version = -1;

  // Extending Matrix4 would run its constructor, which assigns `elements`.
  static {
    Object.setPrototypeOf(BoneMatrix.prototype, Matrix4.prototype);
  }

  constructor(pose: PlacedPose, bone: number) {
    this.pose = pose;
    this.at = bone * MATRIX;
  }

  get elements(): number[] {
    const out = this.#elements;
    const { matrices, origin, version } = this.pose;
    if (version === this.#version) return out;
    this.#version = version;
    const world = origin.matrixWorld.elements;
    // Both matrices are affine, so the last row stays as the identity has it.
    for (let column = 0; column < MATRIX; column += 4) {
      const x = matrices[this.at + column];
      const y = matrices[this.at + column + 1];
      const z = matrices[this.at + column + 2];
      const w = matrices[this.at + column + 3];
      out[column] = world[0] * x + world[4] * y + world[8] * z + world[12] * w;
      out[column + 1] = world[1] * x + world[5] * y + world[9] * z + world[13] * w;
      out[column + 2] = world[2] * x + world[6] * y + world[10] * z + world[14] * w;
    }
    return out;
  }
}
