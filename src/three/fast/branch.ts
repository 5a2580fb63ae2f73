import type { Matrix4, Object3D } from 'three';
import { BoneMatrix, type PlacedPose } from './bone-matrix.ts';

/** Newer versions of three.js skip an object that has not moved, unless they are told that its parent has. */
type UpdateWorldMatrix = (updateParents: boolean, updateChildren: boolean, force?: boolean) => boolean;

function forceMatrixWorld(object: Object3D): void {
  object.updateMatrixWorld(true);
}

function forceWorldMatrix(object: Object3D): void {
  (object.updateWorldMatrix as UpdateWorldMatrix)(false, true, true);
}

/**
 * A bone and the bones that hang from it, taken over from three.js. Where that would update their world matrices, they
 * are only marked as stale, and the update goes on with what is attached to them. The bones' methods are replaced
 * for this, since `matrixWorldAutoUpdate` protects a matrix only from three.js 0.166 on, and saves no visit.
 */
export class Branch {
  readonly #top: Object3D;
  readonly #pose: PlacedPose;
  /** The bones that have had something attached. Looking into every bone on every frame would cost more than posing it. */
  readonly #holders: Object3D[];
  readonly #undo: (() => void)[] = [];

  /** `bones` has each one's index in the pose, and begins with the top one. */
  constructor(bones: ReadonlyMap<Object3D, number>, pose: PlacedPose) {
    [this.#top] = bones.keys();
    this.#pose = pose;
    this.#holders = [...bones.keys()].filter(({ children }) => children.some((child) => !bones.has(child)));
    for (const [bone, index] of bones) this.#takeOver(bone, index);
  }

  dispose(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }

  readonly #updateMatrixWorld = (): void => {
    this.#pose.version++;
    this.#visitAttachments(forceMatrixWorld);
  };

  readonly #updateWorldMatrix: UpdateWorldMatrix = (updateParents, updateChildren) => {
    if (updateParents) this.#top.parent?.updateWorldMatrix(true, false);
    this.#pose.version++;
    if (updateChildren) this.#visitAttachments(forceWorldMatrix);
    return true;
  };

  #visitAttachments(visit: (attachment: Object3D) => void): void {
    for (let bone = 0; bone < this.#holders.length; bone++) {
      const { children } = this.#holders[bone];
      for (let i = 0; i < children.length; i++) {
        if (children[i].updateMatrixWorld !== this.#updateMatrixWorld) visit(children[i]);
      }
    }
  }

  #asHolder(bone: Object3D): Object3D {
    if (!this.#holders.includes(bone)) this.#holders.push(bone);
    return bone;
  }

  #takeOver(bone: Object3D, index: number): void {
    const { matrixWorld, updateMatrixWorld, updateWorldMatrix, add, attach } = bone;
    bone.matrixWorld = new BoneMatrix(this.#pose, index) as unknown as Matrix4;
    bone.updateMatrixWorld = this.#updateMatrixWorld;
    bone.updateWorldMatrix = this.#updateWorldMatrix;
    // The `childadded` event would do, but three.js 0.160 has none.
    bone.add = (...objects) => add.apply(this.#asHolder(bone), objects);
    bone.attach = (object) => attach.call(this.#asHolder(bone), object);
    this.#undo.push(() => {
      matrixWorld.copy(bone.matrixWorld);
      Object.assign(bone, { matrixWorld, updateMatrixWorld, updateWorldMatrix, add, attach });
    });
  }
}
