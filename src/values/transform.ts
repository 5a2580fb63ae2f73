/** Bases and transforms as flat arrays, column by column: 9 numbers for a Basis, 12 for a Transform3D, 6 in 2D. */
import { type Amount, type Numbers, normalize, slerp } from './quaternion.ts';
import { angleBetween } from './wrap.ts';

export type Vector3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

const column = (m: Numbers, i: number): Vector3 => [m[i * 3], m[i * 3 + 1], m[i * 3 + 2]];
const dot = (a: Vector3, b: Vector3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const scaled = (v: Vector3, by: number): Vector3 => [v[0] * by, v[1] * by, v[2] * by];
const unit = (v: Vector3): Vector3 => scaled(v, 1 / (Math.hypot(...v) || 1));
const lerp = (a: number, b: number, t: number): number => a + (b - a) * t;

function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Splits a basis as Godot does: a mirror makes all three scales negative. */
export function decomposeBasis(basis: Numbers): { rotation: Quaternion; scale: Vector3 } {
  const columns = [0, 1, 2].map((i) => column(basis, i));
  const sign = dot(cross(columns[0], columns[1]), columns[2]) < 0 ? -1 : 1;
  const x = unit(scaled(columns[0], sign));
  const z = unit(cross(columns[0], columns[1]));
  const y = cross(z, x);
  // Each row is the quaternion times one of its own components. The largest is the most exact.
  const rows: Quaternion[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const largest = rows.reduce((best, row, i) => (row[i] > rows[best][best] ? i : best), 0);
  const rotation = rows[rows[3][3] >= 1 ? 3 : largest];
  normalize(rotation);
  return { rotation, scale: columns.map((axis) => sign * Math.hypot(...axis)) as Vector3 };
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

function widen(m: Numbers): number[] {
  const wide = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
  for (let i = 0; i < m.length; i++) wide[m.length === 6 ? LANES_2D[i] : i] = m[i];
  return wide;
}

/** `a * b`, or `a⁻¹ * b`, for two of the same kind. */
export function multiplyTransforms(a: Numbers, b: Numbers, inverse = false): number[] {
  const [left, right] = [widen(a), widen(b)];
  const [x, y, z, origin] = [0, 1, 2, 3].map((i) => column(left, i));
  const rows = inverse
    ? [cross(y, z), cross(z, x), cross(x, y)].map((row) => scaled(row, 1 / dot(cross(x, y), z)))
    : [0, 1, 2].map((i): Vector3 => [x[i], y[i], z[i]]);
  const product = [0, 1, 2, 3].flatMap((i) =>
    rows.map((row, j) => dot(row, column(right, i)) + (i < 3 ? 0 : inverse ? -dot(row, origin) : origin[j])),
  );
  return a.length === 6 ? LANES_2D.map((i) => product[i]) : product.slice(0, a.length);
}

/** A 2D transform's rotation, skew and two scales. A mirror makes the second scale negative. */
export function decompose2D(m: Numbers): [rotation: number, skew: number, scaleX: number, scaleY: number] {
  const sign = Math.sign(m[0] * m[3] - m[1] * m[2]);
  const rotation = Math.atan2(m[1], m[0]);
  const skew = angleBetween(rotation, Math.atan2(-sign * m[2], sign * m[3]));
  return [rotation, skew, Math.hypot(m[0], m[1]), sign * Math.hypot(m[2], m[3])];
}

/** Interpolates the rotation, scale and origin of two 2D or two 3D transforms, each by itself. */
export function interpolateTransforms(a: Numbers, b: Numbers, amount: Amount): number[] {
  const t = amount.fraction;
  const result = Array.from(a, (lane, i) => lerp(lane, b[i], t));
  if (a.length === 6) {
    const to = decompose2D(b);
    const [angle, skew, x, y] = decompose2D(a).map((v, i) => v + (i < 2 ? angleBetween(v, to[i]) : to[i] - v) * t);
    result.splice(
      0,
      4,
      Math.cos(angle) * x,
      Math.sin(angle) * x,
      -Math.sin(angle + skew) * y,
      Math.cos(angle + skew) * y,
    );
  } else {
    const [from, to] = [decomposeBasis(a), decomposeBasis(b)];
    slerp(from.rotation, from.rotation, to.rotation, amount);
    basisOf(result, from.rotation);
    for (let i = 0; i < 9; i++) result[i] *= lerp(from.scale[(i / 3) | 0], to.scale[(i / 3) | 0], t);
  }
  return result;
}
