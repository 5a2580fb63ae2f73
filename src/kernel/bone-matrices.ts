import { fail } from '../base/errors.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Store } from '../nodes/store.ts';
import { kernel } from './choice.ts';
import { Block, heap } from './heap.ts';
import { STRIDE } from './kernel.ts';

const MATRIX = 16;
const BONE = 5;

function parentsFirst({ bones }: NodeData): number[] {
  const order = [-1];
  for (const parent of order) for (const [i, bone] of bones.entries()) if (bone.parent === parent) order.push(i);
  return order.slice(1);
}

/** A skeleton laid out for the kernel, with room for a copy of a store's numbers. */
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
    kernel().localToModel(this.at * 4);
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
