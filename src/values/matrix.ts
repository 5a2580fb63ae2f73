/** 2D transforms as six numbers, column by column, at an offset in a longer array. `out` may be one of the inputs. */

export const DEGREE = Math.PI / 180;

export function multiply(out: Float64Array, to: number, m: Float64Array, i: number, n: Float64Array, j: number): void {
  const a = m[i] * n[j] + m[i + 2] * n[j + 1];
  const b = m[i + 1] * n[j] + m[i + 3] * n[j + 1];
  const c = m[i] * n[j + 2] + m[i + 2] * n[j + 3];
  const d = m[i + 1] * n[j + 2] + m[i + 3] * n[j + 3];
  const x = m[i] * n[j + 4] + m[i + 2] * n[j + 5] + m[i + 4];
  const y = m[i + 1] * n[j + 4] + m[i + 3] * n[j + 5] + m[i + 5];
  out[to] = a;
  out[to + 1] = b;
  out[to + 2] = c;
  out[to + 3] = d;
  out[to + 4] = x;
  out[to + 5] = y;
}

/** A transform that flattens everything has no inverse, and gives zeros. */
export function invert(out: Float64Array, to: number, m: Float64Array, i: number): void {
  const determinant = m[i] * m[i + 3] - m[i + 1] * m[i + 2];
  const scale = determinant === 0 ? 0 : 1 / determinant;
  const a = m[i + 3] * scale;
  const b = -m[i + 1] * scale;
  const c = -m[i + 2] * scale;
  const d = m[i] * scale;
  const x = m[i + 4];
  const y = m[i + 5];
  out[to] = a;
  out[to + 1] = b;
  out[to + 2] = c;
  out[to + 3] = d;
  out[to + 4] = -(a * x + c * y);
  out[to + 5] = -(b * x + d * y);
}

export function copy(out: Float64Array, to: number, m: Float64Array, i: number): void {
  for (let lane = 0; lane < 6; lane++) out[to + lane] = m[i + lane];
}

/** Makes a transform of the six numbers of a placement: x, y, rotation, the two scales, and skew. */
export function compose(out: Float64Array, to: number, parts: Float64Array, i: number): void {
  const rotation = parts[i + 2];
  const skew = parts[i + 5];
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  out[to] = cos * parts[i + 3];
  out[to + 1] = sin * parts[i + 3];
  out[to + 2] = (skew === 0 ? -sin : -Math.sin(rotation + skew)) * parts[i + 4];
  out[to + 3] = (skew === 0 ? cos : Math.cos(rotation + skew)) * parts[i + 4];
  out[to + 4] = parts[i];
  out[to + 5] = parts[i + 1];
}

/** The reverse of `compose`. As in Godot, a mirror makes the second scale negative. */
export function decompose(parts: Float64Array, m: Float64Array, i: number): void {
  const a = m[i];
  const b = m[i + 1];
  const c = m[i + 2];
  const d = m[i + 3];
  const determinant = a * d - b * c;
  const sign = Math.sign(determinant);
  parts[X] = m[i + 4];
  parts[Y] = m[i + 5];
  parts[ROTATION] = Math.atan2(b, a);
  parts[SCALE_X] = Math.sqrt(a * a + b * b);
  parts[SCALE_Y] = sign * Math.sqrt(c * c + d * d);
  parts[SKEW] = sign && Math.atan2(-sign * (a * c + b * d), sign * determinant) + 0;
}

/** A transform as a Node2D holds it, indexed by the constants below. */
export type Placement = Float64Array;

export const X = 0;
export const Y = 1;
export const ROTATION = 2;
export const SCALE_X = 3;
export const SCALE_Y = 4;
export const SKEW = 5;

export function createPlacement(): Placement {
  return Float64Array.of(0, 0, 0, 1, 1, 0);
}
