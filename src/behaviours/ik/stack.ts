/**
 * A Skeleton2D's modification stack. As in Godot, the solvers start from wherever the bones are, which is their own
 * last result unless the animation has moved them, and `strength` then mixes the outcome with the animated pose.
 */
import type { Archive } from '../../base/archive.ts';
import type { Behaviour, Extra } from '../../nodes/extra.ts';
import type { SceneInstance, SceneTemplate } from '../../nodes/instance.ts';
import type { Slot } from '../../nodes/layout.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { Properties } from '../../nodes/properties.ts';
import { type Transforms, transformsOf } from '../../nodes/transforms.ts';
import { compose, createPlacement, decompose, type Placement, ROTATION, SKEW } from '../../values/matrix.ts';
import { Resource } from '../../values/value.ts';
import { angleBetween } from '../../values/wrap.ts';
import { bonesOf } from '../skeleton.ts';
import { ccd } from './ccd.ts';
import { fabrik } from './fabrik.ts';
import { IkJoint, type IkSkeleton, type Solver } from './limb.ts';
import { lookAt } from './look-at.ts';
import { twoBone } from './two-bone.ts';

const SOLVERS: Partial<Record<string, (skeleton: IkSkeleton, modification: Resource) => Solver | undefined>> = {
  SkeletonModification2DLookAt: lookAt,
  SkeletonModification2DTwoBoneIK: twoBone,
  SkeletonModification2DCCDIK: ccd,
  SkeletonModification2DFABRIK: fabrik,
};
const LANE_NAMES = ['x', 'y', 'rotation', 'scale x', 'scale y', 'skew'];

const mixed = /* @__PURE__ */ createPlacement();

interface StackEntry {
  readonly solver: Solver;
  readonly modification: Resource;
  /** The stack that it is in, then those that hold that one. */
  readonly stacks: readonly Resource[];
}

/** Reads the placement as Godot reads a matrix, so that two of them can be mixed lane by lane. */
function normalize(placement: Placement): void {
  compose(mixed, 0, placement, 0);
  decompose(placement, mixed, 0);
}

class ModifiedSkeleton implements IkSkeleton {
  readonly transforms: Transforms;
  readonly properties: Properties;
  readonly #template: SceneTemplate;
  readonly #skeleton: NodeData;
  readonly #steps: StackEntry[] = [];
  readonly #joints: { readonly joint: IkJoint; readonly slots: readonly Slot[] }[] = [];

  constructor(instance: SceneInstance, skeleton: NodeData, stack: Resource) {
    this.transforms = transformsOf(instance);
    this.properties = new Properties(instance.store);
    this.#template = instance.template;
    this.#skeleton = skeleton;
    this.transforms.refresh();
    this.#addStack([stack], new Set());
    // Those that Godot runs in the physics step come first in a frame.
    const mode = ({ modification }: StackEntry): number => Number(modification.get('execution_mode'));
    this.#steps.sort((a, b) => mode(b) - mode(a));
  }

  joint(modification: Resource, pathProperty: string, indexProperty: string): IkJoint | undefined {
    const bones = bonesOf(this.#skeleton);
    const named = this.#find(modification, pathProperty);
    const node = named && bones.includes(named) ? named : bones[Number(modification.get(indexProperty) ?? -1)];
    if (!node) return this.#warn(modification, pathProperty);
    const known = this.#joints.find(({ joint }) => joint.node === node);
    if (known) return known.joint;
    const joint = new IkJoint(node);
    const slots = ['position', 'rotation', 'scale', 'skew'].map((name) => this.properties.store.slot(node, name));
    this.transforms.getLocal(joint.animated, node);
    this.#joints.push({ joint, slots });
    return joint;
  }

  node(modification: Resource, pathProperty: string): NodeData | undefined {
    const node = this.#find(modification, pathProperty);
    return node?.isClass('Node2D') ? node : this.#warn(modification, pathProperty);
  }

  advance(): void {
    const { transforms } = this;
    const joints = this.#joints;
    transforms.refresh();
    for (let i = 0; i < joints.length; i++) {
      const { joint, slots } = joints[i];
      if (this.#takeWrites(slots)) transforms.getLocal(joint.animated, joint.node);
      joint.strength = 0;
    }
    for (let i = 0; i < this.#steps.length; i++) this.#run(this.#steps[i]);
    for (let i = 0; i < joints.length; i++) {
      this.#settle(joints[i].joint);
      this.#takeWrites(joints[i].slots);
    }
  }

  serialize(archive: Archive): void {
    for (const { joint } of this.#joints) {
      archive.open(joint.node.path);
      archive.numbers(LANE_NAMES, joint.animated);
      archive.close();
    }
  }

  #addStack(stacks: readonly Resource[], seen: Set<Resource>): void {
    if (seen.has(stacks[0])) return;
    seen.add(stacks[0]);
    for (const [name, modification] of stacks[0].properties) {
      if (!name.startsWith('modifications/') || !(modification instanceof Resource)) continue;
      const held = modification.get('held_modification_stack');
      const solver = SOLVERS[modification.type]?.(this, modification);
      if (held instanceof Resource) this.#addStack([held, ...stacks], seen);
      else if (solver) this.#steps.push({ solver, modification, stacks });
    }
  }

  #run({ solver, modification, stacks }: StackEntry): void {
    const { properties } = this;
    for (let i = 0; i < stacks.length; i++) if (!properties.flag(stacks[i], 'enabled')) return;
    if (!properties.flag(modification, 'enabled', true)) return;
    solver.solve();
    for (let i = 0; i < solver.joints.length; i++) {
      const joint = solver.joints[i];
      joint.strength = properties.number(stacks[0], 'strength', 1);
      this.transforms.getLocal(joint.solved, joint.node);
    }
  }

  #settle({ node, animated, solved, strength }: IkJoint): void {
    if (strength <= 0) {
      this.transforms.setLocal(node, animated);
      return;
    }
    normalize(animated);
    normalize(solved);
    for (let lane = 0; lane < mixed.length; lane++) {
      const isAngle = lane === ROTATION || lane === SKEW;
      const difference = isAngle ? angleBetween(animated[lane], solved[lane]) : solved[lane] - animated[lane];
      mixed[lane] = animated[lane] + difference * strength;
    }
    this.transforms.setLocal(node, mixed);
  }

  #takeWrites(slots: readonly Slot[]): boolean {
    let isWritten = false;
    for (let i = 0; i < slots.length; i++) if (this.properties.takeWrite(slots[i])) isWritten = true;
    return isWritten;
  }

  #find(modification: Resource, pathProperty: string): NodeData | undefined {
    const path = this.properties.text(modification, pathProperty);
    return path ? this.#skeleton.find(path) : undefined;
  }

  #warn({ type }: Resource, property: string): undefined {
    this.#template.warn(`A ${type} of "${this.#skeleton.path}" does nothing: its ${property} leads to no node.`);
    return undefined;
  }
}

function attach(instance: SceneInstance): Behaviour | undefined {
  const skeletons = instance.template.nodes.flatMap((node) => {
    const stack = node.isClass('Skeleton2D') && node.get('modification_stack');
    return stack instanceof Resource ? new ModifiedSkeleton(instance, node, stack) : [];
  });
  if (skeletons.length === 0) return undefined;
  return {
    advance() {
      for (let i = 0; i < skeletons.length; i++) skeletons[i].advance();
    },
    serialize(archive) {
      for (const skeleton of skeletons) skeleton.serialize(archive);
    },
  };
}

/** Runs each Skeleton2D's modification stack: TwoBoneIK, LookAt, CCDIK and FABRIK. */
export const ik2d: Extra = { name: 'ik2d', order: 30, attach };
