import type { Matrix4, Skeleton } from 'three';
import { BoneMatrix, MATRIX, type PlacedPose } from './bone-matrix.ts';

/**
 * Writes `world × bone × inverse` for each bone of a skin. All three are affine, so each is four columns of three. The
 * first product is kept in variables, since the engine would read an array again after every write to `out`.
 */
function writeSkin(
  out: Float32Array,
  { matrices, world }: PlacedPose,
  starts: Int32Array,
  inverses: readonly Matrix4[],
): void {
  for (let bone = 0; bone < starts.length; bone++) {
    const at = starts[bone];
    const to = bone * MATRIX;
    const inverse = inverses[bone].elements;
    for (let row = 0; row < 3; row++) {
      const a = world[row];
      const b = world[row + 4];
      const c = world[row + 8];
      const x = a * matrices[at] + b * matrices[at + 1] + c * matrices[at + 2];
      const y = a * matrices[at + 4] + b * matrices[at + 5] + c * matrices[at + 6];
      const z = a * matrices[at + 8] + b * matrices[at + 9] + c * matrices[at + 10];
      const shift = a * matrices[at + 12] + b * matrices[at + 13] + c * matrices[at + 14] + world[row + 12];
      out[to + row] = x * inverse[0] + y * inverse[1] + z * inverse[2];
      out[to + row + 4] = x * inverse[4] + y * inverse[5] + z * inverse[6];
      out[to + row + 8] = x * inverse[8] + y * inverse[9] + z * inverse[10];
      out[to + row + 12] = x * inverse[12] + y * inverse[13] + z * inverse[14] + shift;
    }
    out[to + 15] = 1;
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
