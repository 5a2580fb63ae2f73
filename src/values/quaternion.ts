/** Quaternions as x, y, z, w, for the mixer's inner loops. `out` may be one of the inputs. */
import { EPSILON } from './approx.ts';

export type Numbers = ArrayLike<number>;
export type Out = { [index: number]: number; readonly length: number };

/** A fraction in an object, because V8 allocates to pass a bare one to a function that it does not inline. */
export interface Amount {
  fraction: number;
}

export const IDENTITY: readonly number[] = [0, 0, 0, 1];

/** `a * b`, or with a `sign` of -1, `a⁻¹ * b`. */
export function multiply(out: Out, a: Numbers, b: Numbers, sign = 1): void {
  const x = a[0] * sign;
  const y = a[1] * sign;
  const z = a[2] * sign;
  const w = a[3];
  const bx = b[0];
  const by = b[1];
  const bz = b[2];
  const bw = b[3];
  out[0] = w * bx + x * bw + y * bz - z * by;
  out[1] = w * by + y * bw + z * bx - x * bz;
  out[2] = w * bz + z * bw + x * by - y * bx;
  out[3] = w * bw - x * bx - y * by - z * bz;
}

/** Normalises in place. A quaternion of zeros becomes the identity. */
export function normalize(q: Out): void {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  for (let i = 0; i < 4; i++) q[i] = length ? q[i] / length : IDENTITY[i];
}

export function opposes(a: Numbers, b: Numbers): boolean {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0;
}

/** The same rotation, from the other side. */
export function negate(q: Out): void {
  for (let i = 0; i < 4; i++) q[i] = -q[i];
}

/** Along the shortest arc. The fraction may lie outside 0 to 1. */
export function slerp(out: Out, a: Numbers, b: Numbers, { fraction }: Amount): void {
  const cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  let from = 1 - fraction;
  let to = fraction;
  if (1 - Math.abs(cosine) > EPSILON) {
    const angle = Math.acos(Math.abs(cosine));
    const sine = Math.sqrt(1 - cosine * cosine);
    from = Math.sin(from * angle) / sine;
    to = Math.sin(to * angle) / sine;
  }
  if (cosine < 0) to = -to;
  for (let i = 0; i < 4; i++) out[i] = a[i] * from + b[i] * to;
}

const turn = /* @__PURE__ */ new Float64Array(4);

/** Turns `out` on by a share of the rotation that leads from `rest` to `target`. This is how rotations blend. */
export function addRotation(out: Out, rest: Numbers, target: Numbers, share: Amount): void {
  multiply(turn, rest, target, -1);
  slerp(turn, IDENTITY, turn, share);
  multiply(out, out, turn);
  normalize(out);
}

/** Turns a vector, in place, by the inverse of `q`. It needs room for a fourth number. */
export function unrotate(vector: Out, q: Numbers): void {
  vector[3] = 0;
  multiply(vector, q, vector, -1);
  multiply(vector, vector, q);
}

/** Turns a quaternion, in place, into its axis times its angle. A negative `w` gives the long way round. */
export function toRotationVector(q: Out): void {
  const sine = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2]);
  const scale = sine && (2 * Math.atan2(sine, q[3])) / sine;
  for (let i = 0; i < 3; i++) q[i] *= scale;
}

export function fromRotationVector(q: Out): void {
  const angle = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2]);
  const scale = angle && Math.sin(angle / 2) / angle;
  for (let i = 0; i < 3; i++) q[i] *= scale;
  q[3] = Math.cos(angle / 2);
}
