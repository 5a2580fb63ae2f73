/**
 * Pairs what a glTF file leaves without a name. Godot calls such a node `Node`, `Mesh` or `Camera`, and such a bone
 * `bone`, with a number from the second on. three.js leaves the name empty, or borrows the mesh's.
 */
import type { Camera, Group, Mesh, Object3D, SkinnedMesh } from 'three';
import type { Bone, NodeData } from '../nodes/node-data.ts';
import { isBone } from './objects.ts';

type Kind = 'plain' | 'mesh' | 'skinned' | 'camera';

const MADE_UP_NAMES: Readonly<Record<string, RegExp>> = {
  Node3D: /^Node\d*$/,
  MeshInstance3D: /^Mesh\d*$/,
  Camera3D: /^Camera(3D)?\d*$/,
};
const MADE_UP_BONE_NAME = /^bone(_\d+)?$/;

/** GLTFLoader keeps the file's own name in `userData`. */
function isNameless({ userData }: Object3D): boolean {
  return userData.name === undefined;
}

function kindOfNode({ type, name, parent }: NodeData): Kind | undefined {
  // The mesh that a bone holds is named after the bone in Godot, and is an object without a name in three.js.
  const isHeld = parent?.type === 'BoneAttachment3D' && parent.name === name;
  if (!isHeld && !MADE_UP_NAMES[type]?.test(name)) return undefined;
  if (type === 'MeshInstance3D') return parent?.type === 'Skeleton3D' ? 'skinned' : 'mesh';
  return type === 'Camera3D' ? 'camera' : 'plain';
}

/** A mesh with several materials is a Group, whose first children are its parts. */
function kindOfObject(object: Object3D): Kind {
  const part = (object as Group).isGroup ? (object.children[0] ?? object) : object;
  if ((part as SkinnedMesh).isSkinnedMesh) return 'skinned';
  if ((part as Mesh).isMesh) return 'mesh';
  return (object as Camera).isCamera ? 'camera' : 'plain';
}

/** Both sides keep siblings in the file's order. `free` are all the objects that no node has taken. */
export function matchNamelessNodes(
  siblings: readonly NodeData[],
  { model, scope }: { readonly model: Object3D; readonly scope: Object3D },
  free: readonly Object3D[],
): Map<NodeData, Object3D> {
  const found = new Map<NodeData, Object3D>();
  for (const kind of new Set(siblings.flatMap((node) => kindOfNode(node) ?? []))) {
    const nodes = siblings.filter((node) => kindOfNode(node) === kind);
    const alike = free.filter((object) => isNameless(object) && kindOfObject(object) === kind);
    // A skinned mesh lies under its skeleton in Godot, wherever the file had it. Any other node comes after the parts.
    const objects =
      kind === 'skinned'
        ? alike.filter(({ parent }) => parent === model || !(parent as Group).isGroup)
        : alike.filter(({ parent }) => parent === scope).slice(-nodes.length);
    for (const [i, node] of nodes.entries()) if (objects[i]) found.set(node, objects[i]);
  }
  return found;
}

function distanceFromRest({ rest }: Bone, { position, quaternion, scale }: Object3D, rootScale: number): number {
  const apart = (a: readonly number[], b: readonly number[]): number => Math.hypot(...a.map((lane, i) => lane - b[i]));
  const turn = quaternion.toArray() as number[];
  const agreement = Math.abs(rest.rotation.reduce((sum, lane, i) => sum + lane * turn[i], 0));
  const place = position.toArray().map((lane) => lane * rootScale);
  return apart(rest.position, place) + apart(rest.scale, scale.toArray()) + 1 - agreement;
}

/** Godot orders sibling bones otherwise than the file does, so each takes the object that is nearest its rest pose. */
export function matchNamelessBones(
  siblings: readonly Bone[],
  free: readonly Object3D[],
  rootScale: number,
): Map<Bone, Object3D> {
  const found = new Map<Bone, Object3D>();
  // Where distances tie, as those of bones at their parent's origin do, a Bone comes before a mesh.
  const left = free.filter(isNameless).sort((a, b) => Number(isBone(b)) - Number(isBone(a)));
  for (const bone of siblings.filter(({ name }) => MADE_UP_BONE_NAME.test(name))) {
    const distances = left.map((object) => distanceFromRest(bone, object, rootScale));
    const [nearest] = left.splice(distances.indexOf(Math.min(...distances)), 1);
    if (nearest) found.set(bone, nearest);
  }
  return found;
}
