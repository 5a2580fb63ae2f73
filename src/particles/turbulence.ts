/** A field of directions that changes smoothly in space and in time. Its eddies are the size of Godot's, but not the same ones. */
import { draw } from './chance.ts';
import type { Turbulence } from './description.ts';

/** Godot's field is the curl of its noise, which turns about twice within one cell. */
const EDDIES_PER_CELL = 2;
/** One hash gives a lattice point's direction, with this many bits for each axis. */
const AXIS_BITS = 10;
const AXIS_MASK = 2 ** AXIS_BITS - 1;

const cell = /* @__PURE__ */ new Int32Array(3);
const blend = /* @__PURE__ */ new Float64Array(3);

/** Replaces a position, in the first two of three numbers, with the field's direction there, at a length of 1. */
export function sampleFlow(
  vector: Float64Array,
  { frequency, speed }: Turbulence,
  time: { readonly clock: number },
): void {
  vector[2] = 0;
  for (let axis = 0; axis < 3; axis++) {
    const coordinate = (vector[axis] * frequency + speed[axis] * time.clock) * EDDIES_PER_CELL;
    const within = coordinate - Math.floor(coordinate);
    cell[axis] = Math.floor(coordinate) & 0xffff;
    blend[axis] = within * within * (3 - 2 * within);
    vector[axis] = 0;
  }
  for (let corner = 0; corner < 8; corner++) {
    let bits = 0;
    let weight = 1;
    for (let axis = 0; axis < 3; axis++) {
      const isFar = (corner >> axis) & 1;
      bits = draw(bits, (cell[axis] + isFar) & 0xffff);
      weight *= isFar ? blend[axis] : 1 - blend[axis];
    }
    for (let axis = 0; axis < 3; axis++) {
      vector[axis] += weight * (((bits >> (axis * AXIS_BITS)) & AXIS_MASK) - AXIS_MASK / 2);
    }
  }
  const length = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]) || 1;
  for (let axis = 0; axis < 3; axis++) vector[axis] /= length;
}
