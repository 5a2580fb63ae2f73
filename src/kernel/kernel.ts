/**
 * The inner loops of blending, for floats, vectors, colours and rotations. There are two implementations, on WebAssembly
 * SIMD and in JavaScript, and both work on blocks in the same heap. Addresses are in bytes, and those inside a block
 * count from its start. Every value takes 16 bytes, whatever its size.
 *
 *     rig    count, vectors and floats to deliver │ rest × count │ sum × (count + 1) │ result in doubles │ weights
 *     clip   vector count, rotation count, scratch, float count │ tracks, in that order │ cursors │ keys │ scratch
 *     track  keys, cursor, sum (plus 1 for an angle), weight
 *     cursor from, to, fraction
 *
 * A vector or a rotation is four 32-bit floats, and its keys are relative to the rest value. Rotation tracks come in
 * fours, padded with tracks that go to the spare sum. A lone float is two doubles: a key has its value and the change
 * up to the next key, and a sum has the rest value beside it.
 */
export interface Kernel {
  /** Sets every sum to its rest value. */
  begin(rig: number): void;
  /** Samples a clip at its cursors and adds it in. With a mask of 0, every track has the first weight. */
  add(rig: number, clip: number, weightMask: number): void;
  /** Lays the first sums out as a store has them, in doubles. */
  finish(rig: number): void;
}

/** The words of a header, a value, a track and a cursor. */
export const STRIDE = 4;
/** The bytes of the same. */
export const STRIDE_BYTES = 16;
