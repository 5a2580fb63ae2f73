import { quat } from 'gl-matrix';
import { fail } from '../base/errors.ts';
import type { Numbers } from '../values/quaternion.ts';
import { keepYaw, RootPlacement } from './placement.ts';

/** A part of a root's motion: travel along an axis of its keys, the turn about the up axis, or the whole rotation. */
export type RootAxis = 'x' | 'y' | 'z' | 'yaw' | 'rotation';

export const ROOT_AXES: readonly RootAxis[] = ['x', 'y', 'z', 'yaw', 'rotation'];

/** What the keys of a root are measured against. */
export interface Frame {
  /** It stands for whatever a clip has no track for. */
  readonly rest: RootPlacement;
  /** A unit vector. In 2D it is z, which is what angles turn about. */
  readonly up: Float64Array;
  /** A skeleton's `motion_scale`. */
  readonly scale: number;
}

export function upAxis(is2D: boolean, given: Numbers = [0, 1, 0]): Float64Array {
  const up = Float64Array.from(is2D ? [0, 0, 1] : given);
  const length = Math.hypot(...up);
  if (up.length !== 3 || !(length > 0 && length < Infinity)) fail(`"up" must be a direction, not [${up}].`);
  return up.map((lane) => lane / length);
}

const scratch = /* @__PURE__ */ new RootPlacement();
const inverse = /* @__PURE__ */ new Float64Array(4);

/** Divides a root's placement in two, so that `placement = travel × remainder`. */
export class Axes {
  /** Whether travel takes x, y and z. */
  readonly lanes: readonly boolean[];
  readonly turn: 'none' | 'yaw' | 'rotation';
  /** Whether nothing remains. */
  readonly isAll: boolean;

  constructor(axes: readonly RootAxis[] = ROOT_AXES) {
    for (const axis of axes) {
      if (!ROOT_AXES.includes(axis)) fail(`An axis must be one of ${ROOT_AXES.join(', ')}, not "${axis}".`);
    }
    this.lanes = ROOT_AXES.slice(0, 3).map((axis) => axes.includes(axis));
    this.turn = axes.includes('rotation') ? 'rotation' : axes.includes('yaw') ? 'yaw' : 'none';
    this.isAll = this.turn === 'rotation' && !this.lanes.includes(false);
  }

  /** Keeps, in place, the part that moves the body. On the other axes the result is at rest. */
  keepTravel(placement: RootPlacement, { rest, up }: Frame): RootPlacement {
    const { position, rotation } = placement;
    for (let i = 0; i < 3; i++) if (!this.lanes[i]) position[i] = rest.position[i];
    if (this.turn === 'none') {
      quat.copy(rotation, rest.rotation);
      placement.angle = rest.angle;
    } else if (this.turn === 'yaw') {
      quat.multiply(rotation, rotation, quat.conjugate(inverse, rest.rotation));
      keepYaw(rotation, up);
      quat.multiply(rotation, rotation, rest.rotation);
    }
    return placement;
  }

  /** Keeps, in place, the part that stays in the pose, as a movement away from rest. */
  keepRemainder(placement: RootPlacement, frame: Frame): RootPlacement {
    return placement.copy(this.keepTravel(scratch.copy(placement), frame).invert().append(placement));
  }
}
