import { fail } from '../base/errors.ts';
import { memoize } from '../base/memoize.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Store } from '../nodes/store.ts';
import { basisOf } from '../values/transform.ts';
import { kernel } from './choice.ts';
import { Block, heap } from './heap.ts';
import { type Kernel, STRIDE } from './kernel.ts';
import { instantiateOn, type SimdKernel } from './simd.ts';
import { SKELETON_BINARY } from './simd-binary.ts';

const MATRIX = 16;
const BONE = 5;

const basis = /* @__PURE__ */ new Float64Array(9);
const rotation = /* @__PURE__ */ new Float64Array(4);

/** Chains the bones' poses into 4 × 4 matrices. assembly/skeleton.ts does the same on SIMD. */
function localToModel(skeleton: number): void {
  const { ints, floats, doubles } = heap;
  const first = (skeleton >> 2) + STRIDE;
  for (let bone = first; bone < first + ints[skeleton >> 2] * BONE; bone += BONE) {
    const out = (skeleton + ints[bone]) >> 2;
    const parent = (skeleton + ints[bone + 1]) >> 2;
    const position = (skeleton + ints[bone + 2]) >> 3;
    const scale = (skeleton + ints[bone + 4]) >> 3;
    for (let i = 0; i < 4; i++) rotation[i] = doubles[((skeleton + ints[bone + 3]) >> 3) + i];
    basisOf(basis, rotation);
    for (let lane = 0; lane < 16; lane++) {
      const column = lane >> 2;
      let sum = column < 3 ? 0 : floats[parent + lane];
      for (let i = 0; i < 3; i++) {
        const local = column < 3 ? basis[column * 3 + i] * doubles[scale + column] : doubles[position + i];
        sum += floats[parent + i * 4 + (lane & 3)] * local;
      }
      floats[out + lane] = sum;
    }
  }
}

/** Few games need the matrices, so this part is compiled when one first asks. */
const chainerOf = /* @__PURE__ */ memoize((used: Kernel | SimdKernel) =>
  'memory' in used ? (instantiateOn(used.memory, SKELETON_BINARY).localToModel as typeof localToModel) : localToModel,
);

function parentsFirst({ bones }: NodeData): number[] {
  const order = [-1];
  for (const parent of order) for (const [i, bone] of bones.entries()) if (bone.parent === parent) order.push(i);
  return order.slice(1);
}

/**
 * A skeleton laid out in the kernel's heap, with room for a copy of a store's numbers:
 *
 *     count │ bones, parents first: matrix, parent's matrix, position, rotation, scale │ matrices │ doubles
 */
class SkeletonBlock extends Block {
  readonly #firstMatrix: number;
  readonly #firstNumber: number;
  readonly #boneCount: number;
  #matrices: Float32Array = new Float32Array();
  #matricesEpoch = -1;

  constructor(skeleton: NodeData, offsets: readonly (readonly number[])[], numberCount: number) {
    const count = skeleton.bones.length;
    const identity = (STRIDE + count * BONE + 3) & ~3;
    const numbers = identity + (count + 1) * MATRIX;
    super(numbers + numberCount * 2);
    this.#firstMatrix = identity + MATRIX;
    this.#firstNumber = numbers;
    this.#boneCount = count;
    for (let i = 0; i < MATRIX; i += 5) this.floats[identity + i] = 1;
    const order = parentsFirst(skeleton);
    this.ints[0] = order.length;
    for (const [i, bone] of order.entries()) {
      const matrices = [bone, skeleton.bones[bone].parent].map((index) => this.#firstMatrix + index * MATRIX);
      const words = [...matrices, ...offsets[bone].map((offset) => numbers + offset * 2)];
      this.ints.set(
        words.map((word) => word * 4),
        STRIDE + i * BONE,
      );
    }
  }

  fits({ numbers }: Store): boolean {
    return this.#firstNumber + numbers.length * 2 <= this.ints.length;
  }

  compute({ numbers }: Store, out: Float32Array): void {
    heap.place(this);
    if (this.#matricesEpoch !== this.epoch) {
      const start = this.at + this.#firstMatrix;
      this.#matrices = heap.floats.subarray(start, start + this.#boneCount * MATRIX);
      this.#matricesEpoch = this.epoch;
    }
    heap.doubles.set(numbers, (this.at + this.#firstNumber) / 2);
    chainerOf(kernel())(this.at * 4);
    out.set(this.#matrices);
  }
}

const blocks = /* @__PURE__ */ new WeakMap<NodeData, SkeletonBlock>();

/** A Skeleton3D's bones in the skeleton's own space: a 4 × 4 matrix each, column by column, in the bones' order. */
export function boneMatrices(skeleton: SceneNode, out?: Float32Array): Float32Array {
  const { data } = skeleton;
  const { store } = skeleton.instance;
  const size = data.bones.length * MATRIX;
  const matrices = out ?? new Float32Array(size);
  if (size === 0) fail(`"${data.path}" has no bones.`);
  if (matrices.length < size) fail(`The bones of "${data.path}" need ${size} numbers, not ${matrices.length}.`);
  store.grow();
  let block = blocks.get(data);
  if (!block?.fits(store)) {
    const offsets = data.bones.map((_, bone) =>
      ['position', 'rotation', 'scale'].map((part) => store.slot(data, `bones/${bone}/${part}`).offset),
    );
    block = new SkeletonBlock(data, offsets, store.numbers.length);
    blocks.set(data, block);
  }
  block.compute(store, matrices);
  return matrices;
}
