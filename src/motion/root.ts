import { quat, vec3 } from 'gl-matrix';
import { UnknownNameError } from '../base/errors.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Slot } from '../nodes/layout.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { WRITTEN } from '../nodes/store.ts';
import { type Frame, upAxis } from './axes.ts';
import { RootPlacement } from './placement.ts';
import { RootCurve } from './root-curve.ts';
import { rootOf } from './root-tracks.ts';

const posed = /* @__PURE__ */ new RootPlacement();

function lineOf(node: NodeData | undefined): NodeData[] {
  return node ? [...lineOf(node.parent), node] : [];
}

function is2DNode(node: NodeData): boolean {
  return node.engineClass ? !node.isClass('Node3D') : !node.type.endsWith('3D');
}

/** A node's own placement, as its file has it. */
function placementOf(node: NodeData): RootPlacement {
  const rotation = is2DNode(node) ? Number(node.get('rotation') ?? 0) : (node.get('quaternion') ?? [0, 0, 0, 1]);
  return new RootPlacement().set((node.get('position') ?? []) as number[], rotation as number[] | number);
}

/** The bone or node of a scene whose motion is taken. */
export class Root implements Frame {
  readonly instance: SceneInstance;
  readonly is2D: boolean;
  readonly rest: RootPlacement;
  readonly up: Float64Array;
  readonly scale: number;
  /** What the bones and nodes above the root, at rest, do to the frame of its keys. */
  readonly above: { readonly rotation: Float64Array; scale: number } = {
    rotation: Float64Array.of(0, 0, 0, 1),
    scale: 1,
  };
  readonly #node: NodeData;
  /** Empty for a node. */
  readonly #bone: string;
  readonly #position: Slot;
  readonly #rotation: Slot;

  /** `path` leads from where the mixer's tracks start, or else from the scene's root. */
  constructor(mixer: AnimationMixer, path: string, up?: readonly number[]) {
    const { instance } = mixer.node;
    const [nodePath, bone = ''] = path.split(':');
    const node = startOf(mixer)?.find(nodePath) ?? instance.root.getNode(nodePath).data;
    const index = node.findBone(bone);
    if (bone && index < 0) {
      const names = node.bones.map(({ name }) => name);
      throw new UnknownNameError(`bone of "${node.path}" named`, bone, names);
    }
    this.instance = instance;
    this.#node = node;
    this.#bone = bone;
    this.is2D = !bone && is2DNode(node);
    this.scale = bone ? Number(node.get('motion_scale') ?? 1) : 1;
    this.#climb(index);
    const skyward = vec3.transformQuat([0, 0, 0], [0, 1, 0], quat.conjugate([0, 0, 0, 1], this.above.rotation));
    this.up = upAxis(this.is2D, up ?? [...skyward]);
    this.rest = bone
      ? new RootPlacement().set(node.bones[index].rest.position, node.bones[index].rest.rotation)
      : placementOf(node);
    if (!bone && mixer.hasAnimation('RESET')) {
      this.rest = new RootCurve(mixer.getAnimation('RESET'), this.pathIn(mixer), this.is2D, this).at(0);
    }
    const prefix = bone ? `bones/${index}/` : '';
    const { position, rotation } = this.rest.toMotion(this.is2D);
    this.#position = instance.store.slot(node, `${prefix}position`, position);
    this.#rotation = instance.store.slot(node, prefix + (bone || this.is2D ? 'rotation' : 'quaternion'), rotation);
  }

  static exists(mixer: AnimationMixer, path: string): boolean {
    const node = startOf(mixer)?.find(path) ?? mixer.node.instance.template.nodes[0].find(path);
    const bone = path.split(':')[1];
    return !!node && (!bone || node.findBone(bone) >= 0);
  }

  /** The root as the mixer's tracks spell it, if any of them moves it. */
  spellingIn(mixer: AnimationMixer): string | undefined {
    const start = startOf(mixer);
    return mixer
      .getAnimationList()
      .flatMap((name) => mixer.getAnimation(name).tracks.flatMap((track) => rootOf(track) ?? []))
      .find((path) => start?.find(path) === this.#node && (path.split(':')[1] ?? '') === this.#bone);
  }

  /** As `spellingIn`, or else the plainest path from where the mixer's tracks start. */
  pathIn(mixer: AnimationMixer): string {
    const [from, to] = [lineOf(startOf(mixer)), lineOf(this.#node)];
    const shared = from.filter((node) => to.includes(node)).length;
    const steps = [...from.slice(shared).map(() => '..'), ...to.slice(shared).map(({ name }) => name)];
    return this.spellingIn(mixer) ?? (steps.join('/') || '.') + (this.#bone && `:${this.#bone}`);
  }

  /** Puts the root at a movement away from rest. Watchers hear of it at the store's next `notify`. */
  write(offset: RootPlacement): void {
    const { numbers, flags } = this.instance.store;
    const { position, rotation } = posed.copy(this.rest).append(offset);
    for (let i = 0; i < this.#position.size; i++) numbers[this.#position.offset + i] = position[i];
    for (let i = 0; i < this.#rotation.size; i++) {
      numbers[this.#rotation.offset + i] = this.is2D ? posed.angle : rotation[i];
    }
    flags[this.#position.id] = flags[this.#rotation.id] = WRITTEN;
    this.instance.store.revision++;
  }

  #climb(index: number): void {
    const { above } = this;
    const { bones } = this.#node;
    const passed = new Set<number>();
    for (let i = bones[index]?.parent ?? -1; i >= 0 && !passed.has(i); i = bones[i].parent) {
      passed.add(i);
      quat.multiply(above.rotation, [...bones[i].rest.rotation], above.rotation);
      above.scale *= Math.abs(bones[i].rest.scale[0]);
    }
    for (const node of lineOf(this.#bone ? this.#node : this.#node.parent)
      .slice(1)
      .reverse()) {
      quat.multiply(above.rotation, placementOf(node).rotation, above.rotation);
      above.scale *= Math.abs((node.get('scale') as number[] | undefined)?.[0] ?? 1);
    }
  }
}

function startOf({ source }: AnimationMixer): NodeData | undefined {
  return source.node.data.find(source.rootNode);
}
