import type { Matrix4, Object3D } from 'three';
import { BoneMatrix, MATRIX, type PlacedPose } from './bone-matrix.ts';

/** Newer versions of three.js skip an object that has not moved, unless they are told that its parent has. */
type UpdateWorldMatrix = (updateParents: boolean, updateChildren: boolean, force?: boolean) => boolean;

function forceMatrixWorld(object: Object3D): void {
  object.updateMatrixWorld(true);
}

function forceWorldMatrix(object: Object3D): void {
  (object.updateWorldMatrix as UpdateWorldMatrix)(false, true, true);
}

/**
 * A bone and the bones that hang from it, taken over from three.js. Where that would update their world matrices, only
 * the skeleton's place is noted, and the update goes on with what is attached to them. The bones' methods are replaced
 * for this, since `matrixWorldAutoUpdate` protects a matrix only from three.js 0.166 on, and saves no visit.
 */
export class Branch {
  readonly #top: Object3D;
  readonly #origin: Object3D;
  readonly #pose: PlacedPose;
  /** Each bone's `children`, and how many of those are bones. Any more are attachments. */
  readonly #children: Object3D[][];
  readonly #boneCounts: number[];
  readonly #undo: (() => void)[] = [];

  /** `bones` has each one's index in the pose, and begins with the top one. The pose is in the space of `origin`. */
  constructor(bones: ReadonlyMap<Object3D, number>, origin: Object3D, pose: PlacedPose) {
    [this.#top] = bones.keys();
    this.#origin = origin;
    this.#pose = pose;
    this.#children = Array.from(bones.keys(), ({ children }) => children);
    this.#boneCounts = this.#children.map((children) => children.filter((child) => bones.has(child)).length);
    for (const [bone, index] of bones) this.#takeOver(bone, index);
  }

  dispose(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }

  readonly #updateMatrixWorld = (): void => {
    this.#place();
    this.#visitAttachments(forceMatrixWorld);
  };

  readonly #updateWorldMatrix: UpdateWorldMatrix = (updateParents, updateChildren) => {
    if (updateParents) this.#top.parent?.updateWorldMatrix(true, false);
    this.#place();
    if (updateChildren) this.#visitAttachments(forceWorldMatrix);
    return true;
  };

  #place(): void {
    const pose = this.#pose;
    const { elements } = this.#origin.matrixWorld;
    for (let i = 0; i < MATRIX; i++) pose.world[i] = elements[i];
    pose.version++;
  }

  #visitAttachments(visit: (attachment: Object3D) => void): void {
    for (let bone = 0; bone < this.#children.length; bone++) {
      const children = this.#children[bone];
      if (children.length === this.#boneCounts[bone]) continue;
      for (let i = 0; i < children.length; i++) {
        if (children[i].updateMatrixWorld !== this.#updateMatrixWorld) visit(children[i]);
      }
    }
  }

  #takeOver(bone: Object3D, index: number): void {
    const { matrixWorld, updateMatrixWorld, updateWorldMatrix } = bone;
    bone.matrixWorld = new BoneMatrix(this.#pose, index) as unknown as Matrix4;
    bone.updateMatrixWorld = this.#updateMatrixWorld;
    bone.updateWorldMatrix = this.#updateWorldMatrix;
    this.#undo.push(() => {
      matrixWorld.copy(bone.matrixWorld);
      Object.assign(bone, { matrixWorld, updateMatrixWorld, updateWorldMatrix });
    });
  }
}
