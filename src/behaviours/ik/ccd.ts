import { createPlacement, ROTATION, SKEW, X, Y } from '../../values/matrix.ts';
import type { Resource } from '../../values/value.ts';
import { Constraint, chainOf, type IkSkeleton, type Solver } from './limb.ts';

const bone = /* @__PURE__ */ createPlacement();
const end = /* @__PURE__ */ createPlacement();
const goal = /* @__PURE__ */ createPlacement();

/** Cyclic coordinate descent: each joint in turn swings the tip towards the target. It takes one pass a frame. */
export function ccd(skeleton: IkSkeleton, modification: Resource): Solver | undefined {
  const { transforms, properties } = skeleton;
  const target = skeleton.node(modification, 'target_nodepath');
  const tip = skeleton.node(modification, 'tip_nodepath');
  const chain = chainOf(skeleton, modification, 'ccdik_data_chain_length').map(({ prefix, joint }) => ({
    joint,
    aimsItself: `${prefix}rotate_from_joint`,
    constraint: new Constraint(properties, modification, prefix),
  }));
  if (!target || !tip) return undefined;
  return {
    joints: chain.map(({ joint }) => joint),
    solve() {
      for (let i = 0; i < chain.length; i++) {
        const { joint, aimsItself, constraint } = chain[i];
        transforms.getGlobal(bone, joint.node);
        transforms.getGlobal(end, tip);
        transforms.getGlobal(goal, target);
        const toGoal = Math.atan2(goal[Y] - bone[Y], goal[X] - bone[X]);
        const toEnd = Math.atan2(end[Y] - bone[Y], end[X] - bone[X]);
        const lead = properties.flag(modification, aimsItself) ? joint.angle : toEnd - bone[ROTATION];
        bone[ROTATION] = toGoal - lead;
        bone[SKEW] = 0;
        transforms.setGlobal(joint.node, bone);
        constraint.enforce(transforms, joint.node);
      }
    },
  };
}
