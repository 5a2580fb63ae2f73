import type { Matrix4, Skeleton } from 'three';
import { BoneMatrix, MATRIX, type PlacedPose } from './bone-matrix.ts';

/**
 * Writes `world × bone × inverse` for each bone of a skin. All three are affine, so each is four columns of three. The
 * product is made a column at a time in variables, since the engine would read an array again after each write to `out`.
 */
function writeSkin(
  out: Float32Array,
  { matrices, origin }: PlacedPose,
  starts: Int32Array,
  inverses: readonly Matrix4[],
): void {
  const world = origin.matrixWorld.elements;
  // biome-ignore format: each line is a column of the matrix.
  const w0 = world[0], w1 = world[1], w2 = world[2],
    w4 = world[4], w5 = world[5], w6 = world[6],
    w8 = world[8], w9 = world[9], w10 = world[10],
    w12 = world[12], w13 = world[13], w14 = world[14];
  for (let bone = 0; bone < starts.length; bone++) {
    const at = starts[bone];
    const inverse = inverses[bone].elements;
    // biome-ignore format: each line is a column of the matrix.
    const m0 = matrices[at], m1 = matrices[at + 1], m2 = matrices[at + 2],
      m4 = matrices[at + 4], m5 = matrices[at + 5], m6 = matrices[at + 6],
      m8 = matrices[at + 8], m9 = matrices[at + 9], m10 = matrices[at + 10],
      m12 = matrices[at + 12], m13 = matrices[at + 13], m14 = matrices[at + 14];
    for (let column = 0, to = bone * MATRIX; column < MATRIX; column += 4, to += 4) {
      const a = inverse[column];
      const b = inverse[column + 1];
      const c = inverse[column + 2];
      const d = inverse[column + 3];
      const x = m0 * a + m4 * b + m8 * c + m12 * d;
      const y = m1 * a + m5 * b + m9 * c + m13 * d;
      const z = m2 * a + m6 * b + m10 * c + m14 * d;
      out[to] = w0 * x + w4 * y + w8 * z + w12 * d;
      out[to + 1] = w1 * x + w5 * y + w9 * z + w13 * d;
      out[to + 2] = w2 * x + w6 * y + w10 * z + w14 * d;
      out[to + 3] = d;
    }
  }
}

/**
 * Has a skin fill the GPU's matrices straight from the pose, without a visit to any bone. Returns the way to undo that,
 * or nothing for a skin with bones of another pose, which three.js goes on updating.
 */
export function takeOverSkin(skin: Skeleton, pose: PlacedPose): (() => void) | undefined {
  const matrices = skin.bones.map((bone): unknown => bone?.matrixWorld);
  if (!matrices.every((matrix): matrix is BoneMatrix => matrix instanceof BoneMatrix && matrix.pose === pose)) return;
  const starts = Int32Array.from(matrices, ({ at }) => at);
  const { update } = skin;
  skin.update = () => {
    // three.js replaces the array when it first makes the texture.
    writeSkin(skin.boneMatrices as Float32Array, pose, starts, skin.boneInverses);
    if (skin.boneTexture) skin.boneTexture.needsUpdate = true;
  };
  return () => {
    skin.update = update;
  };
}
