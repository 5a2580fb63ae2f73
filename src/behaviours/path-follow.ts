import type { Accessor, Extra, NodeClass } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, EPSILON } from '../values/approx.ts';
import { createPlacement, ROTATION, X, Y } from '../values/matrix.ts';
import type { BakedPath } from './baked-path.ts';
import { currentTransforms } from './canvas-item.ts';
import { pathOf } from './path-curve.ts';

const placement = /* @__PURE__ */ createPlacement();
const onPath = /* @__PURE__ */ createPlacement();

/** It moves when its progress, an offset or the curve changes. In between, its position is free. */
class PathFollower {
  readonly node: SceneNode;
  /** The path that it was last placed on. */
  #placedOn: BakedPath | undefined;

  constructor(node: SceneNode) {
    this.node = node;
  }

  /** The parent's curve, unless that has no length. */
  get path(): BakedPath | undefined {
    const { instance, data } = this.node;
    const parent = data.parent ? instance.node(data.parent) : instance.host;
    const path = parent?.isClass('Path2D') ? pathOf(parent) : undefined;
    return path && path.length > 0 ? path : undefined;
  }

  /** A loop's end stays its end, so that a clip that runs to a ratio of 1 does not jump back. */
  setProgress(wanted: number): void {
    const { node } = this;
    if (!Number.isFinite(wanted)) return;
    const length = this.path?.length ?? Infinity;
    const wrapped = wanted - Math.floor(wanted / length) * length;
    const looped = wrapped < EPSILON && Math.abs(wanted) >= EPSILON ? length : wrapped;
    const loops = length < Infinity && propertiesOf(node.instance).flag(node.data, 'loop', true);
    node.setStored('progress', loops ? looped : clamp(wanted, 0, length));
    this.place();
  }

  followCurve(): boolean {
    if (this.path === this.#placedOn) return false;
    this.place();
    return true;
  }

  restored(): void {
    this.#placedOn = this.path;
  }

  place(): void {
    const { path } = this;
    const { data, instance } = this.node;
    const properties = propertiesOf(instance);
    this.#placedOn = path;
    if (!path) return;
    const rotates = properties.flag(data, 'rotates', true);
    const distance = clamp(properties.number(data, 'progress'), 0, path.length);
    path.sample(onPath, distance, properties.flag(data, 'cubic_interp', true));
    const along = properties.number(data, 'h_offset');
    const across = properties.number(data, 'v_offset');
    const angle = rotates ? onPath[ROTATION] : 0;
    const transforms = currentTransforms(this.node);
    transforms.getLocal(placement, data);
    placement[X] = onPath[X] + Math.cos(angle) * along - Math.sin(angle) * across;
    placement[Y] = onPath[Y] + Math.sin(angle) * along + Math.cos(angle) * across;
    if (rotates) placement[ROTATION] = angle;
    transforms.setLocal(data, placement);
  }
}

function placing(name: string): Accessor<PathFollower> {
  return {
    set(follower, value) {
      follower.node.setStored(name, value);
      follower.place();
    },
  };
}

const pathFollow2d: NodeClass<PathFollower> = {
  name: 'PathFollow2D',
  create: (node) => new PathFollower(node),
  properties: {
    progress: { set: (follower, distance: number) => follower.setProgress(distance) },
    progress_ratio: {
      get: ({ node, path }) => (path ? node.getStored<number>('progress') / path.length : 0),
      set: (follower, ratio: number) => follower.path && follower.setProgress(ratio * follower.path.length),
    },
    h_offset: /* @__PURE__ */ placing('h_offset'),
    v_offset: /* @__PURE__ */ placing('v_offset'),
    rotates: /* @__PURE__ */ placing('rotates'),
  },
  settle: (follower) => follower.followCurve(),
  restored: (follower) => follower.restored(),
};

/** Puts each PathFollow2D where its `progress` or `progress_ratio` says on its Path2D. */
export const pathFollow: Extra = { name: 'pathFollow', classes: [pathFollow2d] };
