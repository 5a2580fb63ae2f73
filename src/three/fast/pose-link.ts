import type { Object3D, Skeleton, SkinnedMesh } from 'three';
import { boneMatrices } from '../../kernel/bone-matrices.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import type { Link } from '../links.ts';
import { isBone } from '../objects.ts';
import { MATRIX, type PlacedPose } from './bone-matrix.ts';
import { Branch } from './branch.ts';
import { takeOverSkin } from './skin.ts';

/** Where a matrix has its translation. */
const TRANSLATION = 12;

/** The Bones among the objects, with their indices, in groups that hang together. Each group's top comes first. */
function branchesOf(objects: readonly (Object3D | undefined)[]): Map<Object3D, number>[] {
  const indices = new Map(objects.flatMap((object, index) => (object && isBone(object) ? [[object, index]] : [])));
  const tops = [...indices].filter(([{ parent }]) => !(parent && indices.has(parent)));
  return tops.map((top) => {
    const branch = new Map([top]);
    for (const bone of branch.keys()) {
      for (const child of bone.children) if (indices.has(child)) branch.set(child, indices.get(child) as number);
    }
    return branch;
  });
}

/** The one of these objects that is highest above the bone, or else the bone. */
function highestOf(objects: readonly (Object3D | undefined)[], bone: Object3D): Object3D {
  let highest = bone;
  bone.traverseAncestors((above) => {
    if (objects.includes(above)) highest = above;
  });
  return highest;
}

function skinsIn(model: Object3D): Set<Skeleton> {
  return new Set(
    model.getObjectsByProperty('isSkinnedMesh', true).flatMap((mesh) => (mesh as SkinnedMesh).skeleton ?? []),
  );
}

/**
 * The fast path. The kernel multiplies a skeleton out, and the skins' matrices are made straight from that, so three.js
 * composes no bone's matrix and derives no Euler angles. Only Bones are taken over: a mesh or a camera that stands for a
 * bone has work of its own to do when it moves.
 */
export class PoseLink implements Link {
  readonly #skeleton: SceneNode;
  readonly #matrices: Float32Array;
  /** One for each object that holds some of the skeleton's root bones. Nearly always that is a single one. */
  readonly #poses: PlacedPose[];
  readonly #rootScale: number;
  readonly #branches: Branch[] = [];
  readonly #releaseSkins: (() => void)[];

  /** `objects` has the object of each bone, by its index. */
  constructor(skeleton: SceneNode, objects: readonly (Object3D | undefined)[], model: Object3D, rootScale: number) {
    const matrices = boneMatrices(skeleton);
    const poses = new Map<Object3D, PlacedPose>();
    for (const bones of branchesOf(objects)) {
      const [top] = bones.keys();
      const origin = highestOf(objects, top).parent ?? model;
      const pose = poses.get(origin) ?? { matrices, origin, version: 0 };
      poses.set(origin, pose);
      this.#branches.push(new Branch(bones, pose));
    }
    this.#skeleton = skeleton;
    this.#matrices = matrices;
    this.#poses = [...poses.values()];
    this.#rootScale = rootScale;
    this.#releaseSkins = [...skinsIn(model)].flatMap((skin) =>
      this.#poses.flatMap((pose) => takeOverSkin(skin, pose) ?? []),
    );
  }

  apply(): void {
    const matrices = boneMatrices(this.#skeleton, this.#matrices);
    for (let i = 0; i < this.#poses.length; i++) this.#poses[i].version++;
    if (this.#rootScale === 1) return;
    for (let at = TRANSLATION; at < matrices.length; at += MATRIX) {
      for (let axis = 0; axis < 3; axis++) matrices[at + axis] /= this.#rootScale;
    }
  }

  dispose(): void {
    for (const branch of this.#branches) branch.dispose();
    for (const release of this.#releaseSkins) release();
  }
}
