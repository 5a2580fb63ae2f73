import { createPlacement, ROTATION, SCALE_X, SCALE_Y, X, Y } from '../../values/matrix.ts';
import type { Resource } from '../../values/value.ts';
import { type IkSkeleton, type Solver, turnGlobally } from './limb.ts';

const shoulder = /* @__PURE__ */ createPlacement();
const elbow = /* @__PURE__ */ createPlacement();
const goal = /* @__PURE__ */ createPlacement();

/** Bends a limb of two bones so that its end meets the target, by the law of cosines. */
export function twoBone(skeleton: IkSkeleton, modification: Resource): Solver | undefined {
  const { transforms, properties } = skeleton;
  const upper = skeleton.joint(modification, 'joint_one_bone2d_node', 'joint_one_bone_idx');
  const lower = skeleton.joint(modification, 'joint_two_bone2d_node', 'joint_two_bone_idx');
  const target = skeleton.node(modification, 'target_nodepath');
  if (!upper || !lower || !target) return undefined;
  return {
    joints: [upper, lower],
    solve() {
      transforms.getGlobal(shoulder, upper.node);
      transforms.getGlobal(elbow, lower.node);
      transforms.getGlobal(goal, target);
      const x = goal[X] - shoulder[X];
      const y = goal[Y] - shoulder[Y];
      const farthest = properties.number(modification, 'target_maximum_distance');
      const distance = Math.max(Math.sqrt(x * x + y * y), properties.number(modification, 'target_minimum_distance'));
      const reach = farthest > 0 ? Math.min(distance, farthest) : distance;
      const a = upper.length * Math.min(shoulder[SCALE_X], Math.abs(shoulder[SCALE_Y]));
      const b = lower.length * Math.min(elbow[SCALE_X], Math.abs(elbow[SCALE_Y]));
      const bearing = Math.atan2(y, x);
      const handedness = shoulder[SCALE_Y] < 0 ? -1 : 1;

      if (reach > a + b) {
        shoulder[ROTATION] = bearing - handedness * upper.angle;
        elbow[ROTATION] = bearing - handedness * lower.angle;
        turnGlobally(transforms, upper.node, shoulder);
        turnGlobally(transforms, lower.node, elbow);
        return;
      }
      const side = properties.flag(modification, 'flip_bend_direction') ? -1 : 1;
      const atShoulder = side * Math.acos((reach * reach + a * a - b * b) / (2 * reach * a));
      const atElbow = side * Math.acos((a * a + b * b - reach * reach) / (2 * a * b));
      // The limb cannot fold enough for a target this close, and stays as it is.
      if (Number.isNaN(atShoulder + atElbow)) return;
      shoulder[ROTATION] = bearing - handedness * (atShoulder + upper.angle);
      turnGlobally(transforms, upper.node, shoulder);
      transforms.getLocal(elbow, lower.node)[ROTATION] = upper.angle - lower.angle - Math.PI - atElbow;
      transforms.setLocal(lower.node, elbow);
    },
  };
}
