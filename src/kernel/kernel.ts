/**
 * The inner loops of blending, for vectors, colours and rotations. There are two implementations, on WebAssembly SIMD
 * and in JavaScript, and both work on blocks in the same heap. Addresses are in bytes, and those inside a block count
 * from its start. Every value takes four 32-bit floats, whatever its size.
 *
 *     rig    count │ rest × count │ sum × (count + 1) │ result in doubles × count │ weights
 *     clip   vector count, rotation count, scratch │ tracks: vectors, then rotations │ cursors │ keys │ scratch
 *     track  keys, cursor, sum, weight
 *     cursor from, to, fraction
 *
 * Keys are relative to the rest value. Rotation tracks come in fours, padded with tracks that go to the spare sum.
 *
 *     skeleton  count │ bones, parents first: matrix, parent's matrix, position, rotation, scale │ matrices │ doubles
 */
export interface Kernel {
  /** Sets every sum to its rest value. */
  begin(rig: number): void;
  /** Samples a clip at its cursors and adds it in. With a mask of 0, every track has the first weight. */
  add(rig: number, clip: number, weightMask: number): void;
  /** Widens the sums to doubles. */
  finish(rig: number): void;
  /** Chains the bones' poses into 4 × 4 matrices. */
  localToModel(skeleton: number): void;
}

/** The words of a header, a value, a track and a cursor. */
export const STRIDE = 4;
/** The bytes of the same. */
export const STRIDE_BYTES = 16;
