/**
 * A skeleton's pose, read straight from the scene's values. The scene's own transforms would give the same, but in a crowd
 * it is fetching memory that takes the time, and this touches a fraction of it.
 */

import { memoize } from '../../base/memoize.ts';
import { BOXED } from '../../nodes/layout.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { SlotList } from '../../nodes/properties.ts';
import type { Store } from '../../nodes/store.ts';
import { type Transforms, transformPartOf } from '../../nodes/transforms.ts';
import { copy, createPlacement, ROTATION, SCALE_X, SCALE_Y, SKEW, X, Y } from '../../values/matrix.ts';
import { restOf } from './skin.ts';

/** Leads from a slot's numbers to a bone's placement. */
interface Input {
  readonly id: number;
  readonly offset: number;
  readonly last: number;
  readonly first: number;
}

const inputsOf = memoize(
  (skeleton: NodeData) =>
    new SlotList((slot): Input | undefined => {
      const bone = restOf(skeleton).bones.indexOf(slot.owner as NodeData);
      const lane = bone < 0 ? undefined : transformPartOf(slot)?.lane;
      if (lane === undefined || lane > SKEW) return undefined;
      return { id: slot.id, offset: slot.offset, last: slot.size - 1, first: bone * 6 + lane };
    }),
);

const placement = createPlacement();
let matrices = new Float64Array(0);

export class Bones {
  readonly #parents: Int32Array;
  readonly #inputs: SlotList<Input>;
  /** Six numbers for each bone, as they were when last read. */
  readonly #placements: Float32Array;

  constructor(skeleton: NodeData, transforms: Transforms) {
    const { bones, parents } = restOf(skeleton);
    this.#parents = parents;
    this.#inputs = inputsOf(skeleton);
    this.#placements = new Float32Array(bones.length * 6);
    for (const [i, bone] of bones.entries()) this.#placements.set(transforms.getLocal(placement, bone), i * 6);
  }

  /** Returns whether any has moved. */
  read(store: Store): boolean {
    const inputs = this.#inputs.of(store);
    const placements = this.#placements;
    const { numbers, flags } = store;
    let hasMoved = false;
    for (let i = 0; i < inputs.length; i++) {
      const { id, offset, last, first } = inputs[i];
      const x = Math.fround(numbers[offset]);
      const y = Math.fround(numbers[offset + last]);
      if ((placements[first] === x && placements[first + last] === y) || flags[id] & BOXED) continue;
      placements[first] = x;
      placements[first + last] = y;
      hasMoved = true;
    }
    return hasMoved;
  }

  /** No point that is within `margin` of its bone is further than this from the skeleton's origin. */
  reach(margin: number): number {
    const placements = this.#placements;
    let length = margin;
    let scale = 1;
    for (let at = 0; at < placements.length; at += 6) {
      length += Math.abs(placements[at + X]) + Math.abs(placements[at + Y]);
      scale *= Math.max(Math.abs(placements[at + SCALE_X]), Math.abs(placements[at + SCALE_Y]), 1);
      if (placements[at + SKEW] !== 0) scale *= Math.SQRT2;
    }
    return length * scale;
  }

  /**
   * Gives the skeleton's transform, followed by each bone's in the same space. The array is scratch that all skeletons
   * share. Godot skins by the chain of local transforms, even through a bone that is `top_level`.
   */
  pose(skeleton: Float64Array): Float64Array {
    const parents = this.#parents;
    const placements = this.#placements;
    if (matrices.length < placements.length + 6) matrices = new Float64Array(placements.length + 6);
    const out = matrices;
    copy(out, 0, skeleton, 0);
    for (let i = 0; i < parents.length; i++) {
      const at = i * 6;
      const rotation = placements[at + ROTATION];
      const skew = placements[at + SKEW];
      // The Taylor series of half the angle are good to the seven digits that a vertex keeps, and far cheaper than Math's.
      const half = rotation * 0.5 - Math.PI * Math.floor(rotation * (0.5 / Math.PI) + 0.5);
      const x2 = half * half;
      const x4 = x2 * x2;
      const halfSin =
        half * (1 - x2 * (1 / 6) + x4 * (1 / 120 - x2 * (1 / 5040) + x4 * (1 / 362880 - x2 * (1 / 39916800))));
      const halfCos =
        1 -
        x2 * (1 / 2) +
        x4 * (1 / 24 - x2 * (1 / 720) + x4 * (1 / 40320 - x2 * (1 / 3628800) + x4 * (1 / 479001600)));
      const cos = halfCos * halfCos - halfSin * halfSin;
      const sin = 2 * halfSin * halfCos;
      const a = cos * placements[at + SCALE_X];
      const b = sin * placements[at + SCALE_X];
      const c = -(skew === 0 ? sin : Math.sin(rotation + skew)) * placements[at + SCALE_Y];
      const d = (skew === 0 ? cos : Math.cos(rotation + skew)) * placements[at + SCALE_Y];
      const x = placements[at + X];
      const y = placements[at + Y];
      const from = parents[i] * 6 + 6;
      const parentA = out[from];
      const parentB = out[from + 1];
      const parentC = out[from + 2];
      const parentD = out[from + 3];
      out[at + 6] = parentA * a + parentC * b;
      out[at + 7] = parentB * a + parentD * b;
      out[at + 8] = parentA * c + parentC * d;
      out[at + 9] = parentB * c + parentD * d;
      out[at + 10] = parentA * x + parentC * y + out[from + 4];
      out[at + 11] = parentB * x + parentD * y + out[from + 5];
    }
    return out;
  }
}
