import { quat, vec3 } from 'gl-matrix';
import type { Numbers } from '../values/quaternion.ts';
import type { Quaternion, Vector3 } from '../values/transform.ts';

/** A movement: first along `position`, in the frame that it starts from, then the turn. */
export interface Motion3D {
  position: Vector3;
  rotation: Quaternion;
}

export interface Motion2D {
  position: [x: number, y: number];
  /** In radians. */
  rotation: number;
}

export type Motion = Motion2D | Motion3D;

const NOWHERE: readonly number[] = [];
const turned = /* @__PURE__ */ new Float64Array(3);

/** A position and a rotation, or the movement between two. A 2D one lies in the x-y plane, and turns about z. */
export class RootPlacement {
  readonly position: Float64Array = new Float64Array(3);
  readonly rotation: Float64Array = Float64Array.of(0, 0, 0, 1);
  /** In 2D, the rotation again, with its whole turns. */
  angle = 0.5;

  constructor() {
    this.angle = 0;
  }

  /** From a node's properties: three numbers and a quaternion, or two and an angle. */
  set(position: readonly number[], rotation: readonly number[] | number): this {
    for (let i = 0; i < 3; i++) this.position[i] = i < position.length ? position[i] : 0;
    this.angle = typeof rotation === 'number' ? rotation : 0;
    if (typeof rotation === 'number') this.applyAngle();
    else for (let i = 0; i < 4; i++) this.rotation[i] = rotation[i];
    return this;
  }

  clear(): this {
    return this.set(NOWHERE, 0);
  }

  /** Brings `rotation` in line with `angle`. */
  applyAngle(): void {
    const { rotation } = this;
    rotation[0] = rotation[1] = 0;
    rotation[2] = Math.sin(this.angle / 2);
    rotation[3] = Math.cos(this.angle / 2);
  }

  copy(other: RootPlacement): this {
    vec3.copy(this.position, other.position);
    quat.copy(this.rotation, other.rotation);
    this.angle = other.angle;
    return this;
  }

  /** Moves on by `next`, which is given in this one's frame. */
  append(next: RootPlacement): this {
    vec3.add(this.position, this.position, vec3.transformQuat(turned, next.position, this.rotation));
    quat.normalize(this.rotation, quat.multiply(this.rotation, this.rotation, next.rotation));
    this.angle += next.angle;
    return this;
  }

  invert(): this {
    quat.conjugate(this.rotation, this.rotation);
    vec3.negate(this.position, vec3.transformQuat(this.position, this.position, this.rotation));
    this.angle = -this.angle;
    return this;
  }

  /** Adding 0 turns -0 into 0. */
  toMotion(is2D: boolean, out: Motion = stillness(is2D)): Motion {
    for (let i = 0; i < (is2D ? 2 : 3); i++) out.position[i] = this.position[i] + 0;
    if (typeof out.rotation === 'number') out.rotation = this.angle + 0;
    else for (let i = 0; i < 4; i++) out.rotation[i] = (this.rotation[3] < 0 ? -1 : 1) * this.rotation[i] + 0;
    return out;
  }
}

function stillness(is2D: boolean): Motion {
  return is2D ? { position: [0, 0], rotation: 0 } : { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
}

/** Keeps, in place, only the part of a rotation that turns about the unit vector `up`. */
export function keepYaw(rotation: Float64Array, up: Numbers): void {
  const along = rotation[0] * up[0] + rotation[1] * up[1] + rotation[2] * up[2];
  // A half turn head over heels has no yaw to speak of.
  const length = Math.sqrt(along * along + rotation[3] * rotation[3]);
  for (let i = 0; i < 3; i++) rotation[i] = length > 1e-9 ? (up[i] * along) / length : 0;
  rotation[3] = length > 1e-9 ? rotation[3] / length : 1;
}

/** Takes from a vector, in place, its part along the unit vector `up`. */
export function flatten(vector: Float64Array, up: Float64Array): Float64Array {
  vec3.scaleAndAdd(vector, vector, up, -vec3.dot(vector, up));
  return vector;
}
