import type { NodeData } from '../../nodes/node-data.ts';
import { createPlacement, type Placement, ROTATION, SCALE_X, SCALE_Y, SKEW, X, Y } from '../../values/matrix.ts';
import type { Resource } from '../../values/value.ts';
import { chainOf, type IkJoint, type IkSkeleton, type Solver } from './limb.ts';

const PASSES = 10;
const TOLERANCE = 0.01;

const goal = /* @__PURE__ */ createPlacement();
const root = /* @__PURE__ */ createPlacement();
const magnet = /* @__PURE__ */ new Float64Array(2);

interface ChainLink {
  readonly joint: IkJoint;
  readonly magnetProperty: string;
  /** Its global placement, as the passes move it, and its length at that scale. */
  readonly at: Placement;
  length: number;
}

/** Slides `moving` along the line from `fixed` until they are the link's length apart. */
function keepApart(fixed: Placement, moving: Placement, { length }: ChainLink): void {
  const x = moving[X] - fixed[X];
  const y = moving[Y] - fixed[Y];
  const scale = length / Math.sqrt(x * x + y * y);
  if (!Number.isFinite(scale)) return;
  moving[X] = fixed[X] + x * scale;
  moving[Y] = fixed[Y] + y * scale;
}

/** Drags the chain by its end to the target, then by its start back to its root, again and again. */
class Fabrik implements Solver {
  readonly joints: readonly IkJoint[];
  readonly #skeleton: IkSkeleton;
  readonly #modification: Resource;
  readonly #target: NodeData;
  readonly #links: readonly ChainLink[];
  readonly #takesRotation: string;

  constructor(skeleton: IkSkeleton, modification: Resource, target: NodeData, chain: ReturnType<typeof chainOf>) {
    this.joints = chain.map(({ joint }) => joint);
    this.#skeleton = skeleton;
    this.#modification = modification;
    this.#target = target;
    this.#links = chain.map(({ prefix, joint }) => ({
      joint,
      magnetProperty: `${prefix}magnet_position`,
      at: createPlacement(),
      length: 0.5,
    }));
    this.#takesRotation = `${chain[chain.length - 1].prefix}use_target_rotation`;
  }

  solve(): void {
    const { transforms, properties } = this.#skeleton;
    const links = this.#links;
    const takesRotation = properties.flag(this.#modification, this.#takesRotation);
    transforms.getGlobal(goal, this.#target);
    for (let i = 0; i < links.length; i++) {
      const { joint, at } = links[i];
      transforms.getGlobal(at, joint.node);
      links[i].length = joint.length * Math.min(at[SCALE_X], at[SCALE_Y]);
    }
    root.set(links[0].at);
    // Godot measures the bones, which have not moved yet, so it takes every pass or none.
    for (let pass = this.#isThere(takesRotation) ? PASSES : 0; pass < PASSES; pass++) {
      this.#dragToGoal(takesRotation);
      this.#dragToRoot();
    }
    for (let i = 0; i < links.length; i++) {
      const { joint, at } = links[i];
      const next = i + 1 < links.length ? links[i + 1].at : goal;
      const heading = next === goal && takesRotation ? goal[ROTATION] : Math.atan2(next[Y] - at[Y], next[X] - at[X]);
      at[ROTATION] = heading - joint.angle;
      at[SKEW] = 0;
      transforms.setGlobal(joint.node, at);
    }
  }

  #isThere(takesRotation: boolean): boolean {
    const { at, length } = this.#links[this.#links.length - 1];
    const heading = (takesRotation ? goal : at)[ROTATION];
    const x = at[X] + Math.cos(heading) * length - goal[X];
    const y = at[Y] + Math.sin(heading) * length - goal[Y];
    return x * x + y * y <= TOLERANCE * TOLERANCE;
  }

  #dragToGoal(takesRotation: boolean): void {
    const links = this.#links;
    for (let i = links.length - 1, ahead = goal; i >= 0; ahead = links[i--].at) {
      const { at, length, magnetProperty } = links[i];
      if (i > 0) {
        this.#skeleton.properties.vector(magnet, this.#modification, magnetProperty);
        at[X] += magnet[0];
        at[Y] += magnet[1];
      }
      if (ahead === goal && takesRotation) {
        at[X] = goal[X] - Math.cos(goal[ROTATION]) * length;
        at[Y] = goal[Y] - Math.sin(goal[ROTATION]) * length;
      } else keepApart(ahead, at, links[i]);
    }
  }

  #dragToRoot(): void {
    const links = this.#links;
    links[0].at.set(root);
    for (let i = 1; i < links.length; i++) keepApart(links[i - 1].at, links[i].at, links[i - 1]);
  }
}

export function fabrik(skeleton: IkSkeleton, modification: Resource): Solver | undefined {
  const target = skeleton.node(modification, 'target_nodepath');
  const chain = chainOf(skeleton, modification, 'fabrik_data_chain_length');
  return target && chain.length > 1 ? new Fabrik(skeleton, modification, target, chain) : undefined;
}
