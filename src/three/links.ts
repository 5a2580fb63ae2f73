/** Copies a scene's values to three.js objects. Only what a mixer or the game has written is copied. */
import type { Object3D } from 'three';
import type { Slot } from '../nodes/layout.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { EVER_WRITTEN, type Store } from '../nodes/store.ts';
import { type MorphMesh, morphNames } from './objects.ts';

export interface Link {
  apply(store: Store): void;
  dispose?(): void;
}

export interface Source {
  readonly store: Store;
  /** How much longer the scene's distances are than the model's. */
  readonly rootScale: number;
}

const VECTOR = [0, 0, 0];
const QUATERNION = [0, 0, 0, 1];

function isWritten({ flags }: Store, slot: Slot): boolean {
  return (flags[slot.id] & EVER_WRITTEN) > 0;
}

/** A bone's pose, or a node's transform. */
export class TransformLink implements Link {
  protected readonly object: Object3D;
  protected readonly quaternion: Slot;
  readonly #position: Slot;
  readonly #scale: Slot;
  readonly #rootScale: number;

  constructor(
    { store, rootScale }: Source,
    owner: NodeData,
    [position, quaternion, scale]: readonly string[],
    object: Object3D,
  ) {
    this.object = object;
    this.#rootScale = rootScale;
    this.#position = store.slot(owner, position, VECTOR);
    this.quaternion = store.slot(owner, quaternion, QUATERNION);
    this.#scale = store.slot(owner, scale, VECTOR);
  }

  apply(store: Store, always = false): void {
    const { object } = this;
    const { numbers } = store;
    if (always || isWritten(store, this.#position)) {
      object.position.fromArray(numbers, this.#position.offset);
      if (this.#rootScale !== 1) object.position.divideScalar(this.#rootScale);
    }
    if (always || isWritten(store, this.quaternion)) object.quaternion.fromArray(numbers, this.quaternion.offset);
    if (always || isWritten(store, this.#scale)) object.scale.fromArray(numbers, this.#scale.offset);
  }
}

export function linkBone(source: Source, skeleton: NodeData, index: number, object: Object3D): TransformLink {
  const properties = ['position', 'rotation', 'scale'].map((part) => `bones/${index}/${part}`);
  return new TransformLink(source, skeleton, properties, object);
}

export class NodeLink extends TransformLink {
  readonly #euler: Slot;
  readonly #visible: Slot;

  constructor(source: Source, node: NodeData, object: Object3D) {
    super(source, node, ['position', 'quaternion', 'scale'], object);
    this.#euler = source.store.slot(node, 'rotation', VECTOR);
    this.#visible = source.store.slot(node, 'visible', true);
  }

  override apply(store: Store): void {
    const { numbers } = store;
    const at = this.#euler.offset;
    super.apply(store);
    if (isWritten(store, this.#euler) && !isWritten(store, this.quaternion)) {
      this.object.rotation.set(numbers[at], numbers[at + 1], numbers[at + 2], 'YXZ');
    }
    if (isWritten(store, this.#visible)) this.object.visible = numbers[this.#visible.offset] !== 0;
  }
}

/** three.js numbers nameless targets, so one that the file itself names "0" looks nameless, and goes by its place. */
function morphIndex(mesh: MorphMesh, shapes: readonly string[], shape: string): number {
  const names = morphNames(mesh);
  if (names.includes(shape)) return names.indexOf(shape);
  const place = shapes.indexOf(shape);
  return names.length === shapes.length && names[place] === `morph_${place}` ? place : -1;
}

class MorphLink implements Link {
  readonly #slot: Slot;
  readonly #mesh: MorphMesh;
  readonly #index: number;

  constructor(slot: Slot, mesh: MorphMesh, index: number) {
    this.#slot = slot;
    this.#mesh = mesh;
    this.#index = index;
  }

  apply(store: Store): void {
    if (isWritten(store, this.#slot)) this.#mesh.morphTargetInfluences[this.#index] = store.numbers[this.#slot.offset];
  }
}

/** One link for each of a node's meshes that has the shape. */
export function linkMorph(store: Store, node: NodeData, shape: string, meshes: readonly MorphMesh[]): Link[] {
  const slot = store.slot(node, `blend_shapes/${shape}`, 0);
  return meshes.flatMap((mesh) => {
    const index = morphIndex(mesh, node.blendShapes, shape);
    return index < 0 ? [] : new MorphLink(slot, mesh, index);
  });
}
