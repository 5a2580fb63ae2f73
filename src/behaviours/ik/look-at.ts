import { createPlacement, DEGREE, invert, multiply, ROTATION, SCALE_X, SCALE_Y } from '../../values/matrix.ts';
import type { Resource } from '../../values/value.ts';
import { Constraint, type IkSkeleton, type Solver, turnGlobally } from './limb.ts';

const placement = /* @__PURE__ */ createPlacement();
const relative = /* @__PURE__ */ new Float64Array(6);

/** Points one bone at the target. */
export function lookAt(skeleton: IkSkeleton, modification: Resource): Solver | undefined {
  const { transforms, properties } = skeleton;
  const joint = skeleton.joint(modification, 'bone2d_node', 'bone_index');
  const target = skeleton.node(modification, 'target_nodepath');
  if (!joint || !target) return undefined;
  const { node } = joint;
  const constraint = new Constraint(properties, modification);
  return {
    joints: [joint],
    solve() {
      invert(relative, 0, transforms.numbers, transforms.global(node.index));
      multiply(relative, 0, relative, 0, transforms.numbers, transforms.global(target.index));
      transforms.getLocal(placement, node);
      const bearing = Math.atan2(relative[5] * placement[SCALE_Y], relative[4] * placement[SCALE_X]);
      const isGlobal = constraint.limits('global');
      if (isGlobal) transforms.getGlobal(placement, node);
      placement[ROTATION] += bearing - joint.angle + properties.number(modification, 'additional_rotation') * DEGREE;
      if (isGlobal || constraint.limits('local')) constraint.apply(placement);
      if (isGlobal) turnGlobally(transforms, node, placement);
      else transforms.setLocal(node, placement);
    },
  };
}
