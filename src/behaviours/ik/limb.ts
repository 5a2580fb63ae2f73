/** What the solvers have in common: the bones that they turn, and the limits on those. */
import type { NodeData } from '../../nodes/node-data.ts';
import type { Properties } from '../../nodes/properties.ts';
import type { Transforms } from '../../nodes/transforms.ts';
import { createPlacement, DEGREE, type Placement, ROTATION, SCALE_X, SCALE_Y, SKEW } from '../../values/matrix.ts';
import { isNumbers, type Resource } from '../../values/value.ts';
import { TAU } from '../../values/wrap.ts';

const limited = /* @__PURE__ */ createPlacement();

/** One Bone2D that a modification moves. */
export class IkJoint {
  readonly node: NodeData;
  readonly length: number;
  /** Where the bone points, within its own axes. */
  readonly angle: number;
  /** Where the animation last put it, and where the solvers then did. */
  readonly animated: Placement = createPlacement();
  readonly solved: Placement = createPlacement();
  /** How much of `solved` shows in this frame. */
  strength = 0;

  constructor(node: NodeData) {
    const isMeasured = node.get('auto_calculate_length_and_angle') !== false;
    const child = isMeasured ? [...node.children.values()].find((other) => other.isClass('Bone2D')) : undefined;
    const end = child?.get('position');
    const length = Number(node.get('length') ?? node.get('default_length') ?? 16);
    const angle = isMeasured ? Number(node.get('rotation')) : Number(node.get('bone_angle') ?? 0) * DEGREE;
    this.node = node;
    this.length = isNumbers(end) ? Math.hypot(end[0], end[1]) : length;
    this.angle = isNumbers(end) ? Math.atan2(end[1], end[0]) : angle;
  }
}

/** The skeleton, as a solver sees it while it is being built. Both methods warn when they find nothing. */
export interface IkSkeleton {
  readonly transforms: Transforms;
  readonly properties: Properties;
  joint(modification: Resource, pathProperty: string, indexProperty: string): IkJoint | undefined;
  node(modification: Resource, pathProperty: string): NodeData | undefined;
}

export interface Solver {
  readonly joints: readonly IkJoint[];
  /** Moves the bones themselves. */
  solve(): void;
}

/** The limits on a joint's angle, under a prefix such as `joint_data/0/`. */
export class Constraint {
  readonly #properties: Properties;
  readonly #owner: Resource;
  readonly #names: readonly string[];

  constructor(properties: Properties, owner: Resource, prefix = '') {
    const names = ['in_localspace', 'angle_min', 'angle_max', 'angle_invert'].map((name) => `constraint_${name}`);
    this.#properties = properties;
    this.#owner = owner;
    this.#names = [...names, 'enable_constraint'].map((name) => prefix + name);
  }

  limits(space: 'local' | 'global'): boolean {
    const isLocal = this.#properties.flag(this.#owner, this.#names[0], true);
    return this.#properties.flag(this.#owner, this.#names[4]) && isLocal === (space === 'local');
  }

  /**
   * The limits are the ends of an arc, and a placement must be on it, or off it if they are inverted. One that is not is
   * turned to the end on its side of the arc's middle. Godot measures all three angles from 0 to a full turn.
   */
  apply(placement: Placement): void {
    const from = positive(this.#properties.number(this.#owner, this.#names[1]) * DEGREE);
    const to = positive(this.#properties.number(this.#owner, this.#names[2], 360) * DEGREE);
    const middle = (from + to) / 2;
    const halfWidth = Math.abs(to - middle);
    const offset = positive(placement[ROTATION]) - middle;
    const isOnArc = Math.abs(offset) <= halfWidth;
    if (isOnArc !== this.#properties.flag(this.#owner, this.#names[3])) return;
    placement[ROTATION] = middle + (Math.sin(offset) * Math.sin(halfWidth) > 0 ? halfWidth : -halfWidth);
  }

  /** Brings a bone that has already been turned back within the limits. */
  enforce(transforms: Transforms, bone: NodeData): void {
    if (this.limits('local')) {
      this.apply(transforms.getLocal(limited, bone));
      transforms.setLocal(bone, limited);
    } else if (this.limits('global')) {
      this.apply(transforms.getGlobal(limited, bone));
      transforms.setGlobal(bone, limited);
    }
  }
}

function positive(angle: number): number {
  return angle < 0 ? angle + TAU : angle;
}

/** Turns the node to the global rotation of `global`, and changes nothing else about it. */
export function turnGlobally(transforms: Transforms, node: NodeData, global: Placement): void {
  global[SKEW] = 0;
  global[SCALE_X] = global[SCALE_Y] = 1;
  transforms.setGlobalPart(node, global, ROTATION);
}

/** The prefixes of a chain's joints, as in `joint_data/0/`, with their bones. It is empty if one is missing. */
export function chainOf(
  skeleton: IkSkeleton,
  modification: Resource,
  lengthProperty: string,
): { prefix: string; joint: IkJoint }[] {
  const chain = [];
  for (let i = 0; i < Number(modification.get(lengthProperty)); i++) {
    const prefix = `joint_data/${i}/`;
    const joint = skeleton.joint(modification, `${prefix}bone2d_node`, `${prefix}bone_index`);
    if (!joint) return [];
    chain.push({ prefix, joint });
  }
  return chain;
}
