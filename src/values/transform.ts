/** Bases and transforms as flat arrays, column by column: 9 numbers for a Basis, 12 for a Transform3D, 6 in 2D. */
import { type Amount, type Numbers, normalize, type Out, slerp } from './quaternion.ts';
import { angleBetween } from './wrap.ts';

export type Vector3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Where `splitBasis` puts the scale, after the rotation. */
const SCALE = 4;

const axes = /* @__PURE__ */ new Float64Array(9);

function cross(out: Out, at: number, a: Numbers, aAt: number, b: Numbers, bAt: number): void {
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    out[at + i] = a[aAt + j] * b[bAt + k] - a[aAt + k] * b[bAt + j];
  }
}

/** Splits a basis as Godot does: a mirror makes all three scales negative. */
function splitBasis(out: Out, m: Numbers): void {
  cross(axes, 6, m, 0, m, 3);
  const sign = axes[6] * m[6] + axes[7] * m[7] + axes[8] * m[8] < 0 ? -1 : 1;
  const depth = Math.sqrt(axes[6] * axes[6] + axes[7] * axes[7] + axes[8] * axes[8]);
  for (let i = 0; i < 3; i++) out[SCALE + i] = sign * Math.sqrt(m[i * 3] ** 2 + m[i * 3 + 1] ** 2 + m[i * 3 + 2] ** 2);
  for (let i = 0; i < 3; i++) {
    axes[i] = m[i] / (out[SCALE] || 1);
    axes[6 + i] /= depth || 1;
  }
  cross(axes, 3, axes, 6, axes, 0);
  // Both ways give the quaternion times one of its own components. The largest is the most exact.
  const trace = axes[0] + axes[4] + axes[8];
  const i = axes[0] >= axes[4] && axes[0] >= axes[8] ? 0 : axes[4] >= axes[8] ? 1 : 2;
  for (let j = 0; j < 3; j++) {
    const twist = axes[((j + 1) % 3) * 3 + ((j + 2) % 3)] - axes[((j + 2) % 3) * 3 + ((j + 1) % 3)];
    out[j] = trace >= 0 ? twist : axes[i * 3 + j] + axes[j * 3 + i] + (j === i ? 1 - trace : 0);
    if (j === i) out[3] = trace >= 0 ? 1 + trace : twist;
  }
  normalize(out);
}

export function decomposeBasis(basis: Numbers): { rotation: Quaternion; scale: Vector3 } {
  const parts = [0, 0, 0, 0, 0, 0, 0];
  splitBasis(parts, basis);
  return { rotation: parts.slice(0, SCALE) as Quaternion, scale: parts.slice(SCALE) as Vector3 };
}

/** Writes the basis of a rotation into nine numbers of `out`. */
export function basisOf(out: { [index: number]: number }, q: Numbers): void {
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    out[i * 3 + i] = 1 - 2 * (q[j] * q[j] + q[k] * q[k]);
    out[i * 3 + j] = 2 * (q[i] * q[j] + q[k] * q[3]);
    out[i * 3 + k] = 2 * (q[i] * q[k] - q[j] * q[3]);
  }
}

/** In Godot's default order, YXZ. */
export function eulerFromQuaternion(q: Numbers): Vector3 {
  const m: number[] = [];
  basisOf(m, q);
  if (Math.abs(m[7]) < 1 - 2.5e-7) return [Math.asin(-m[7]) + 0, Math.atan2(m[6], m[8]), Math.atan2(m[1], m[4])];
  return [(-Math.sign(m[7]) * Math.PI) / 2, -Math.sign(m[7]) * Math.atan2(m[3], m[0]), 0];
}

// A 2D transform or a basis is worked on as the Transform3D that holds it.
const LANES_2D = [0, 1, 3, 4, 9, 10];

const left = /* @__PURE__ */ new Float64Array(12);
const right = /* @__PURE__ */ new Float64Array(12);
const product = /* @__PURE__ */ new Float64Array(12);

function widen(out: Float64Array, m: Numbers, size: number): void {
  for (let i = 0; i < 12; i++) out[i] = i % 4 === 0 ? 1 : 0;
  for (let i = 0; i < size; i++) out[size === 6 ? LANES_2D[i] : i] = m[i];
}

/** In place. `product` is its scratch. */
function invert(m: Float64Array): void {
  for (let i = 0; i < 3; i++) cross(product, i * 3, m, ((i + 1) % 3) * 3, m, ((i + 2) % 3) * 3);
  const determinant = product[0] * m[0] + product[1] * m[1] + product[2] * m[2];
  for (let i = 0; i < 9; i++) m[i] = product[(i % 3) * 3 + ((i / 3) | 0)] / determinant;
  for (let i = 0; i < 3; i++) product[i] = m[i] * m[9] + m[3 + i] * m[10] + m[6 + i] * m[11];
  for (let i = 0; i < 3; i++) m[9 + i] = -product[i];
}

/** `a * b`, or `a⁻¹ * b`, for two of `size` numbers. `out` may be either. */
export function multiplyInto(out: Out, a: Numbers, b: Numbers, size: number, inverse: boolean): void {
  widen(left, a, size);
  widen(right, b, size);
  if (inverse) invert(left);
  for (let i = 0; i < 12; i++) {
    const row = i % 3;
    const at = i - row;
    product[i] = left[row] * right[at] + left[3 + row] * right[at + 1] + left[6 + row] * right[at + 2];
    if (at === 9) product[i] += left[i];
  }
  for (let i = 0; i < size; i++) out[i] = product[size === 6 ? LANES_2D[i] : i];
}

export function multiplyTransforms(a: Numbers, b: Numbers): number[] {
  const result: number[] = [];
  multiplyInto(result, a, b, a.length, false);
  return result;
}

/** A 2D transform's rotation, skew and two scales. A mirror makes the second negative. */
function split2D(out: Float64Array, m: Numbers): void {
  const sign = Math.sign(m[0] * m[3] - m[1] * m[2]);
  out[0] = Math.atan2(m[1], m[0]);
  out[1] = angleBetween(out[0], Math.atan2(-sign * m[2], sign * m[3]));
  out[2] = Math.sqrt(m[0] * m[0] + m[1] * m[1]);
  out[3] = sign * Math.sqrt(m[2] * m[2] + m[3] * m[3]);
}

/** Interpolates the rotation, scale and origin of two 2D or two 3D transforms, each by itself. `out` may be either. */
export function interpolateTransforms(out: Out, a: Numbers, b: Numbers, size: number, amount: Amount): void {
  const t = amount.fraction;
  const split = size === 6 ? split2D : splitBasis;
  split(left, a);
  split(right, b);
  for (let i = size === 6 ? 4 : 9; i < size; i++) out[i] = a[i] + (b[i] - a[i]) * t;
  if (size === 6) {
    for (let i = 0; i < 4; i++) left[i] += (i < 2 ? angleBetween(left[i], right[i]) : right[i] - left[i]) * t;
    out[0] = Math.cos(left[0]) * left[2];
    out[1] = Math.sin(left[0]) * left[2];
    out[2] = -Math.sin(left[0] + left[1]) * left[3];
    out[3] = Math.cos(left[0] + left[1]) * left[3];
  } else {
    slerp(left, left, right, amount);
    basisOf(out, left);
    for (let i = 0; i < 9; i++) {
      const scale = SCALE + ((i / 3) | 0);
      out[i] *= left[scale] + (right[scale] - left[scale]) * t;
    }
  }
}
