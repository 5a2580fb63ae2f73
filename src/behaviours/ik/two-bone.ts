import { createPlacement, ROTATION, SCALE_X, SCALE_Y, X, Y } from '../../values/matrix.ts';
import type { Resource } from '../../values/value.ts';
import { type IkSkeleton, type Solver, turnGlobally } from './limb.ts';

/** A limb whose end lies on a line from its shoulder. The elbow is where the circles of its two bones meet. */
class LimbTriangle {
  upper = 0.5;
  lower = 0.5;
  base = 0.5;
  /** The angles inside the triangle. */
  atShoulder = 0.5;
  atElbow = 0.5;

  /** Finds the angles. Where the circles do not meet there are none, and this says why. */
  close(): 'closed' | 'too far' | 'too near' {
    const { upper, lower, base } = this;
    const along = (base + (upper * upper - lower * lower) / base) / 2;
    const aside = Math.sqrt(upper * upper - along * along);
    this.atShoulder = Math.atan2(aside, along);
    this.atElbow = Math.atan2(along, aside) + Math.atan2(base - along, aside);
    return aside >= 0 ? 'closed' : base > upper + lower ? 'too far' : 'too near';
  }
}

const shoulder = /* @__PURE__ */ createPlacement();
const elbow = /* @__PURE__ */ createPlacement();
const goal = /* @__PURE__ */ createPlacement();
const triangle = /* @__PURE__ */ new LimbTriangle();

/** Bends a limb of two bones so that its end meets the target. It points at one too far away, and ignores one too near. */
export function twoBone(skeleton: IkSkeleton, modification: Resource): Solver | undefined {
  const { transforms, properties } = skeleton;
  const upper = skeleton.joint(modification, 'joint_one_bone2d_node', 'joint_one_bone_idx');
  const lower = skeleton.joint(modification, 'joint_two_bone2d_node', 'joint_two_bone_idx');
  const target = skeleton.node(modification, 'target_nodepath');
  if (!upper || !lower || !target) return undefined;

  const measure = (): LimbTriangle => {
    transforms.getGlobal(shoulder, upper.node);
    transforms.getGlobal(elbow, lower.node);
    transforms.getGlobal(goal, target);
    const x = goal[X] - shoulder[X];
    const y = goal[Y] - shoulder[Y];
    const nearest = properties.number(modification, 'target_minimum_distance');
    const farthest = properties.number(modification, 'target_maximum_distance');
    triangle.upper = upper.length * Math.min(shoulder[SCALE_X], Math.abs(shoulder[SCALE_Y]));
    triangle.lower = lower.length * Math.min(elbow[SCALE_X], Math.abs(elbow[SCALE_Y]));
    triangle.base = Math.min(Math.max(Math.sqrt(x * x + y * y), nearest), farthest > 0 ? farthest : Infinity);
    return triangle;
  };

  return {
    joints: [upper, lower],
    solve() {
      const fit = measure().close();
      if (fit === 'too near') return;
      const bearing = Math.atan2(goal[Y] - shoulder[Y], goal[X] - shoulder[X]);
      const handedness = shoulder[SCALE_Y] < 0 ? -1 : 1;
      const side = properties.flag(modification, 'flip_bend_direction') ? -1 : 1;
      shoulder[ROTATION] = bearing - handedness * (upper.angle + (fit === 'closed' ? side * triangle.atShoulder : 0));
      turnGlobally(transforms, upper.node, shoulder);
      if (fit === 'closed') {
        transforms.getLocal(elbow, lower.node)[ROTATION] =
          upper.angle - lower.angle - Math.PI - side * triangle.atElbow;
        transforms.setLocal(lower.node, elbow);
      } else {
        elbow[ROTATION] = bearing - handedness * lower.angle;
        turnGlobally(transforms, lower.node, elbow);
      }
    },
  };
}
