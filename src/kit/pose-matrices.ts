/** Matrices are 4 × 4, column by column, one after another in the joints' order. A 2D pose lies in the x-y plane. */
import { mat4, quat } from 'gl-matrix';
import { fail } from '../base/errors.ts';
import { checkPose, type Joint, type JointPose, type LocalPose, restPose } from './pose.ts';

const SIZE = 16;

function matrixAt(matrices: Float32Array, joint: number): Float32Array {
  return matrices.subarray(joint * SIZE, (joint + 1) * SIZE);
}

function checkRoom(matrices: Float32Array, needed: number): void {
  if (matrices.length < needed) fail(`The matrices need ${needed} numbers, not ${matrices.length}.`);
}

function compose(out: Float32Array, { position, rotation, scale }: JointPose): void {
  if (typeof rotation !== 'number') mat4.fromRotationTranslationScale(out, rotation, position, scale);
  else
    mat4.fromRotationTranslationScale(out, quat.setAxisAngle([], [0, 0, 1], rotation), [...position, 0], [...scale, 1]);
}

/** Each joint's transform in the skeleton's own space. Parents may come after their children. */
export function localToModel(
  skeleton: readonly Joint[],
  pose: LocalPose,
  out: Float32Array = new Float32Array(skeleton.length * SIZE),
): Float32Array {
  checkPose(skeleton, pose);
  checkRoom(out, skeleton.length * SIZE);
  const isPlaced: boolean[] = [];
  const place = (joint: number, depth: number): Float32Array => {
    const matrix = matrixAt(out, joint);
    if (isPlaced[joint]) return matrix;
    const { name, parent } = skeleton[joint];
    if (depth > skeleton.length || (parent !== -1 && !skeleton[parent])) fail(`The joint "${name}" leads to no root.`);
    compose(matrix, pose[joint]);
    if (parent >= 0) mat4.multiply(matrix, place(parent, depth + 1), matrix);
    isPlaced[joint] = true;
    return matrix;
  };
  for (const joint of skeleton.keys()) place(joint, 0);
  return out;
}

/** For a mesh that was bound to the skeleton at rest. */
export function inverseBindMatrices(skeleton: readonly Joint[]): Float32Array {
  const matrices = localToModel(skeleton, restPose(skeleton));
  for (const [joint, { name }] of skeleton.entries()) {
    const matrix = matrixAt(matrices, joint);
    if (!mat4.invert(matrix, matrix)) fail(`The joint "${name}" has a scale of 0 at rest.`);
  }
  return matrices;
}

/** What takes a vertex from where it was bound to where each joint now puts it. */
export function skinningMatrices(
  model: Float32Array,
  inverseBind: Float32Array,
  out: Float32Array = new Float32Array(model.length),
): Float32Array {
  checkRoom(inverseBind, model.length);
  checkRoom(out, model.length);
  for (let joint = 0; joint < model.length / SIZE; joint++) {
    mat4.multiply(matrixAt(out, joint), matrixAt(model, joint), matrixAt(inverseBind, joint));
  }
  return out;
}
