/**
 * Pose blending for a pipeline of one's own, with no scene and no mixer:
 *
 *     clips ─samplePose→ local poses ─blendPoses→ one pose ─localToModel→ matrices ─skinningMatrices→ a shader
 */
import { quat, vec2, vec3 } from 'gl-matrix';
import { checkFinite, fail } from '../base/errors.ts';
import { angleBetween } from '../values/wrap.ts';

/** A joint's place in its parent. In 2D the vectors have two numbers and the rotation is an angle, in radians. */
export interface JointPose {
  position: number[];
  rotation: number[] | number;
  scale: number[];
}

export interface Joint {
  readonly name: string;
  /** An index, or -1. */
  readonly parent: number;
  readonly rest: Readonly<JointPose>;
}

/** One entry for each joint of a skeleton. */
export type LocalPose = JointPose[];

export interface PoseLayer {
  readonly pose: LocalPose;
  /** Weights need not sum to 1. A layer of 0 or less takes no part. */
  readonly weight: number;
  /** Scales `weight` for each joint. */
  readonly jointWeights?: ArrayLike<number>;
}

export interface BlendPosesOptions {
  /** Where a joint's total weight is under this, the rest pose makes up the difference. The default is 0.1. */
  readonly threshold?: number;
  /** A pose to write to, which is none of the layers'. */
  readonly out?: LocalPose;
}

function assign(out: number[], from: readonly number[]): number[] {
  for (let i = 0; i < from.length; i++) out[i] = from[i];
  return out;
}

function copyJoint(out: JointPose, { position, rotation, scale }: JointPose): void {
  assign(out.position, position);
  assign(out.scale, scale);
  out.rotation =
    typeof rotation === 'number' ? rotation : assign(Array.isArray(out.rotation) ? out.rotation : [], rotation);
}

export function restPose(skeleton: readonly Joint[], out: LocalPose = []): LocalPose {
  for (const [i, { rest }] of skeleton.entries()) {
    out[i] ??= { position: [], rotation: 0, scale: [] };
    copyJoint(out[i], rest);
  }
  return out;
}

export function checkPose(skeleton: readonly Joint[], pose: ArrayLike<unknown>, what = 'A pose'): void {
  if (pose.length !== skeleton.length) fail(`${what} has ${pose.length} joints, and its skeleton ${skeleton.length}.`);
}

function moveTowards(out: JointPose, to: JointPose, fraction: number): void {
  const { position, rotation, scale } = out;
  const lerp = position.length === 2 ? vec2.lerp : vec3.lerp;
  lerp(position, position, to.position, fraction);
  lerp(scale, scale, to.scale, fraction);
  if (typeof rotation === 'number') out.rotation = rotation + angleBetween(rotation, to.rotation as number) * fraction;
  else quat.slerp(rotation, rotation, to.rotation as number[], fraction);
}

/** The weighted mean of poses: lerp for position and scale, and the shortest arc for rotation. */
export function blendPoses(
  skeleton: readonly Joint[],
  layers: readonly PoseLayer[],
  { threshold = 0.1, out }: BlendPosesOptions = {},
): LocalPose {
  checkFinite('The threshold', threshold);
  for (const { pose, jointWeights = pose } of layers) {
    checkPose(skeleton, pose);
    checkPose(skeleton, jointWeights, 'A list of joint weights');
    if (pose === out) fail('Poses cannot be blended into one of themselves.');
  }
  const blended = restPose(skeleton, out);
  for (const [i, { rest }] of skeleton.entries()) {
    let total = 0;
    for (const { pose, weight, jointWeights } of layers) {
      const share = weight * (jointWeights?.[i] ?? 1);
      checkFinite("A layer's weight", share);
      if (share <= 0) continue;
      if (total === 0) copyJoint(blended[i], pose[i]);
      else moveTowards(blended[i], pose[i], share / (total + share));
      total += share;
    }
    if (total > 0 && total < threshold) moveTowards(blended[i], rest, 1 - total / threshold);
  }
  return blended;
}
