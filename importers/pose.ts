/** Between a Transform3D as files store it, as the runtime holds it, and as a position, rotation and scale. */
import { basisOf, decomposeBasis } from '../src/values/transform.ts';
import { byColumn } from './convert/values.ts';
import type { Variant } from './resource.ts';
import { asNumbers } from './variant.ts';

export interface Placement3D {
  position: number[];
  rotation: number[];
  scale: number[];
}

/** Twelve numbers: the three axes, then the origin. */
export type Matrix = number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

export function fromTransform(value: Variant | undefined): Matrix {
  const numbers = asNumbers(value);
  return numbers?.length === IDENTITY.length ? byColumn(numbers) : IDENTITY;
}

export function toTransform(matrix: Matrix): Variant {
  // Swapping rows and columns is its own inverse.
  return { type: 'Transform3D', numbers: byColumn(matrix) };
}

export function compose({ position, rotation, scale }: Placement3D): Matrix {
  const basis: number[] = [];
  basisOf(basis, rotation);
  return [...basis.map((cell, index) => cell * scale[Math.floor(index / 3)]), ...position];
}

export function decompose(matrix: Matrix): Placement3D {
  return { position: matrix.slice(9), ...decomposeBasis(matrix) };
}

/** A Skeleton3D's properties for one bone's pose. */
export function bonePoseProperties(bone: number, { position, rotation, scale }: Placement3D): [string, Variant][] {
  return [
    [`bones/${bone}/position`, { type: 'Vector3', numbers: position }],
    [`bones/${bone}/rotation`, { type: 'Quaternion', numbers: rotation }],
    [`bones/${bone}/scale`, { type: 'Vector3', numbers: scale }],
  ];
}
