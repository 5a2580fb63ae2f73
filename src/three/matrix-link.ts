import type { Object3D } from 'three';
import { boneMatrices } from '../kernel/bone-matrices.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Link } from './links.ts';

const MATRIX = 16;

interface Driven {
  readonly object: Object3D;
  /** Where its matrix starts among the skeleton's. */
  readonly at: number;
}

/** `out = world × matrices[at]`, where both are affine. */
function place(out: number[], world: number[], matrices: Float32Array, at: number): void {
  for (let column = 0; column < MATRIX; column += 4) {
    const x = matrices[at + column];
    const y = matrices[at + column + 1];
    const z = matrices[at + column + 2];
    out[column] = world[0] * x + world[4] * y + world[8] * z;
    out[column + 1] = world[1] * x + world[5] * y + world[9] * z;
    out[column + 2] = world[2] * x + world[6] * y + world[10] * z;
  }
  out[12] += world[12];
  out[13] += world[13];
  out[14] += world[14];
}

/**
 * The fast path. The kernel multiplies the bones out, and each one's `matrixWorld` is written straight from that, so
 * three.js composes no matrix and derives no Euler angles. The writing waits until three.js asks for world matrices,
 * since only then does it know where the model stands.
 */
export class MatrixLink implements Link {
  readonly #skeleton: SceneNode;
  readonly #matrices: Float32Array;
  readonly #rootScale: number;
  readonly #undo: (() => void)[] = [];

  /** `handBack` gives the bones their local poses again, when three.js is to take over. */
  constructor(
    skeleton: SceneNode,
    objects: readonly (Object3D | undefined)[],
    rootScale: number,
    handBack: () => void,
  ) {
    this.#undo.push(handBack);
    this.#skeleton = skeleton;
    this.#matrices = boneMatrices(skeleton);
    this.#rootScale = rootScale;
    const all = new Set(objects);
    const byTop = new Map<Object3D, Driven[]>();
    for (const [index, object] of objects.entries()) {
      if (!object) continue;
      let top = object;
      object.traverseAncestors((above) => {
        if (all.has(above)) top = above;
      });
      byTop.set(top, [...(byTop.get(top) ?? []), { object, at: index * MATRIX }]);
      const { matrixAutoUpdate, matrixWorldAutoUpdate } = object;
      this.#undo.push(() => Object.assign(object, { matrixAutoUpdate, matrixWorldAutoUpdate }));
      object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    }
    for (const [top, driven] of byTop) this.#takeOver(top, driven);
  }

  apply(): void {
    const matrices = boneMatrices(this.#skeleton, this.#matrices);
    for (let at = 12; this.#rootScale !== 1 && at < matrices.length; at += MATRIX) {
      for (let i = 0; i < 3; i++) matrices[at + i] /= this.#rootScale;
    }
  }

  dispose(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }

  #takeOver(top: Object3D, driven: readonly Driven[]): void {
    const { updateMatrixWorld, updateWorldMatrix } = top;
    const write = (): void => {
      const world = top.parent?.matrixWorld.elements;
      for (let i = 0; world && i < driven.length; i++) {
        place(driven[i].object.matrixWorld.elements, world, this.#matrices, driven[i].at);
      }
    };
    top.updateMatrixWorld = () => {
      write();
      updateMatrixWorld.call(top, true);
    };
    top.updateWorldMatrix = (updateParents, updateChildren) => {
      if (updateParents) top.parent?.updateWorldMatrix(true, false);
      write();
      top.matrixWorldNeedsUpdate = true;
      return updateWorldMatrix.call(top, false, updateChildren);
    };
    this.#undo.push(() => Object.assign(top, { updateMatrixWorld, updateWorldMatrix }));
  }
}
