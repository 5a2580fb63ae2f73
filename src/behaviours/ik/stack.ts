/**
 * A Skeleton2D's modification stack. As in Godot, the solvers start from wherever the bones are, which is their own
 * last result unless the animation has moved them, and `strength` then mixes the outcome with the animated pose.
 */

import type { SceneInstance } from '../../nodes/instance.ts';
import type { Slot } from '../../nodes/layout.ts';
import type { Extra, NodeClass } from '../../nodes/node-class.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { type Properties, propertiesOf } from '../../nodes/properties.ts';
import type { SceneTemplate } from '../../nodes/template.ts';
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

/**
 * Godot hands every bone of a modified skeleton its pose as a matrix, so a bone's angle comes back within half a turn
 * and a mirror in its second scale. Two placements in that form can also be mixed lane by lane.
 */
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
    this.properties = propertiesOf(instance);
    this.#template = instance.template;
    this.#skeleton = skeleton;
    this.transforms.refresh();
    for (const bone of bonesOf(skeleton)) this.#addJoint(bone);
    this.#addStack([stack], new Set());
    // Those that Godot runs in the physics step come first in a frame.
    const mode = ({ modification }: StackEntry): number => Number(modification.get('execution_mode'));
    this.#steps.sort((a, b) => mode(b) - mode(a));
  }

  joint(modification: Resource, pathProperty: string, indexProperty: string): IkJoint | undefined {
    const bones = bonesOf(this.#skeleton);
    const named = this.#find(modification, pathProperty);
    const node = named && bones.includes(named) ? named : bones[Number(modification.get(indexProperty) ?? -1)];
    return this.jointOf(node) ?? this.#warn(modification, pathProperty);
  }

  jointOf(bone: NodeData): IkJoint | undefined {
    return this.#joints.find(({ joint }) => joint.node === bone)?.joint;
  }

  node(modification: Resource, pathProperty: string): NodeData | undefined {
    const node = this.#find(modification, pathProperty);
    return node?.isClass('Node2D') ? node : this.#warn(modification, pathProperty);
  }

  process(): void {
    const { transforms } = this;
    const joints = this.#joints;
    transforms.refresh();
    for (let i = 0; i < joints.length; i++) {
      const { joint, slots } = joints[i];
      if (this.#takeWrites(slots)) normalize(transforms.getLocal(joint.animated, joint.node));
      joint.strength = 0;
    }
    for (let i = 0; i < this.#steps.length; i++) this.#run(this.#steps[i]);
    for (let i = 0; i < joints.length; i++) {
      this.#settle(joints[i].joint);
      this.#takeWrites(joints[i].slots);
    }
  }

  #addJoint(bone: NodeData): void {
    const joint = new IkJoint(bone);
    const slots = ['position', 'rotation', 'scale', 'skew'].map((name) => this.properties.store.slot(bone, name));
    normalize(this.transforms.getLocal(joint.animated, bone));
    this.#joints.push({ joint, slots });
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

const skeleton2d: NodeClass<ModifiedSkeleton> = {
  name: 'Skeleton2D',
  create({ instance, data }) {
    const stack = data.get('modification_stack');
    return stack instanceof Resource ? new ModifiedSkeleton(instance, data, stack) : undefined;
  },
  process: (skeleton) => skeleton.process(),
};

/** A bone remembers where the animation put it, since its properties show where the solvers then did. */
const bone2d: NodeClass<IkJoint> = {
  name: 'Bone2D',
  create({ instance, data }) {
    let above = data.parent;
    while (above?.isClass('Bone2D')) above = above.parent;
    return above && instance.node(above).stateOf(skeleton2d)?.jointOf(data);
  },
  serialize: (joint, archive) => archive.numbers(LANE_NAMES, joint.animated),
};

/** Runs each Skeleton2D's modification stack: TwoBoneIK, LookAt, CCDIK and FABRIK. */
export const ik2d: Extra = { name: 'ik2d', classes: [skeleton2d, bone2d] };
