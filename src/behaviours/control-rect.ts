/**
 * Where a control lies. Each edge is at its anchor, a fraction of the parent's size, plus its offset. A rectangle that
 * comes out below the minimum size grows in the grow direction. `position` and `size` only report the result.
 */
import { childrenOf, parentOf } from '../nodes/hierarchy.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { NodeClass } from '../nodes/node-class.ts';
import { type Properties, propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { isNear } from '../values/approx.ts';
import { anchorRoom } from './anchor-room.ts';
import { isVisibleInTree } from './canvas-item.ts';
import type { FollowsViewport } from './viewport.ts';

/** What a kind of control adds to a class. */
export interface ControlClass<Self = SceneNode> extends NodeClass<Self> {
  /** Fills `out` with the least size that the content needs. Only the most derived class that has it is asked. */
  minimumSize?(self: Self, out: Float64Array): void;
  /** The control's size has changed. */
  resized?(self: Self): void;
  /** A theme item that has a say in the layout has changed. */
  themeChanged?(self: Self): void;
  /** A child has come, gone, been shown or hidden, or has another minimum size. */
  childChanged?(self: Self): void;
}

type ControlHook = 'resized' | 'themeChanged' | 'childChanged';

/** The names of a property that has a value for each side: left, top, right and bottom. */
export function sideNames(prefix: string): readonly string[] {
  return ['left', 'top', 'right', 'bottom'].map((side) => `${prefix}_${side}`);
}

export const ANCHORS: readonly string[] = /* @__PURE__ */ sideNames('anchor');
export const OFFSETS: readonly string[] = /* @__PURE__ */ sideNames('offset');
export const GROW_DIRECTIONS: readonly string[] = ['grow_horizontal', 'grow_vertical'];
/** By grow direction (begin, end, both), the share of the growth that moves the start. */
export const GROWTH_SHARES: readonly number[] = [1, 0, 0.5];

const { fround } = Math;
const pair = /* @__PURE__ */ new Float64Array(2);

/** The passes of layout that each scene has among its deferred calls. */
export const pendingLayout: WeakMap<SceneInstance, Set<() => void>> = /* @__PURE__ */ new WeakMap();

/** Puts off a pass of layout until the deferred calls, or until a view is about to render, if that is sooner. */
export function deferLayout(node: SceneNode, pass: () => void): void {
  const { instance } = node;
  const pending = pendingLayout.get(instance) ?? new Set();
  pendingLayout.set(instance, pending.add(pass));
  instance.dispatcher.defer(() => pending.delete(pass) && pass());
}

export function rectOf(node: SceneNode | undefined): ControlRect | undefined {
  for (let i = 0; node && i < node.behaviours.length; i++) {
    const { self } = node.behaviours[i];
    if (self instanceof ControlRect) return self;
  }
  return undefined;
}

export class ControlRect implements FollowsViewport {
  readonly node: SceneNode;
  readonly properties: Properties;
  /** These two repeat the stored properties. */
  readonly position: number[] = [0, 0];
  readonly size: number[] = [0, 0];
  /** The minimum size that the parent was last told of. */
  readonly announced: number[] = [0, 0];
  /** The parent, if that is a control. */
  parent: ControlRect | undefined;
  #children: readonly ControlRect[] | undefined;
  readonly #minimum = new Float64Array(2);
  #isMeasured = false;
  #isQueued = false;

  constructor(node: SceneNode) {
    this.node = node;
    this.properties = propertiesOf(node.instance);
    this.reset();
  }

  /** The children that are controls. */
  get children(): readonly ControlRect[] {
    this.#children ??= childrenOf(this.node).flatMap(
      (child) => (rectOf(child)?.parent === this && rectOf(child)) || [],
    );
    return this.#children;
  }

  /** The larger of what the content needs and `custom_minimum_size`. */
  get minimum(): Float64Array {
    const minimum = this.#minimum;
    if (this.#isMeasured) return minimum;
    const { node } = this;
    const nodeClass: ControlClass<unknown> | undefined = node.instance.classes.classesOf(node.data).find(measures);
    minimum.fill(0);
    nodeClass?.minimumSize?.(node.stateOf(nodeClass), minimum);
    this.properties.vector(pair, node.data, 'custom_minimum_size');
    for (let axis = 0; axis < 2; axis++) {
      const length = fround(Math.max(minimum[axis], pair[axis]));
      minimum[axis] = Number.isFinite(length) ? length : 0;
    }
    this.#isMeasured = true;
    return minimum;
  }

  number(name: string, fallback = 0): number {
    return this.properties.number(this.node.data, name, fallback);
  }

  /** Forgets all that it has worked out from the stored properties and the tree. */
  reset(): void {
    const { node, properties } = this;
    [this.position[0], this.position[1]] = properties.vector(pair, node.data, 'position');
    [this.size[0], this.size[1]] = properties.vector(pair, node.data, 'size');
    this.parent = rectOf(parentOf(node));
    this.#children = undefined;
    this.#isMeasured = this.#isQueued = false;
  }

  setParent(parent: ControlRect | undefined): void {
    const changed = parent ?? this.parent;
    this.parent = parent;
    if (!changed) return;
    changed.#children = undefined;
    changed.notify('childChanged');
  }

  notify(hook: ControlHook): void {
    for (const { nodeClass, self } of this.node.behaviours) (nodeClass as ControlClass<unknown>)[hook]?.(self);
  }

  /** The rectangle follows with the deferred calls. That of a hidden control waits until it shows. */
  updateMinimumSize(): void {
    this.#forgetMinimum();
    if (this.#isQueued || !isVisibleInTree(this.node)) return;
    this.#isQueued = true;
    deferLayout(this.node, this.#announceMinimumSize);
  }

  /** Moves the offsets so that the control has this rectangle, or as near to it as its minimum size allows. */
  setRect(x: number, y: number, width: number, height: number): void {
    if (!Number.isFinite(x + y + width + height)) return;
    const room = anchorRoom(pair, this.node);
    for (let side = 0; side < 4; side++) {
      const start = side % 2 ? y : x;
      const edge = side < 2 ? start : fround(start + (side % 2 ? height : width));
      this.store(OFFSETS[side], fround(edge - fround(this.number(ANCHORS[side]) * room[side % 2])));
    }
    this.place();
  }

  viewportResized(): void {
    this.place();
  }

  /** Works out the rectangle, and has anchored children follow at once. */
  place(): void {
    const { node, minimum, position, size } = this;
    const room = anchorRoom(pair, node);
    let [hasMoved, isResized, hasChanged] = [false, false, false];
    for (let axis = 0; axis < 2; axis++) {
      const from = this.#edge(axis, room[axis]);
      const span = fround(this.#edge(axis + 2, room[axis]) - from);
      const length = Math.max(span, minimum[axis]);
      const start = fround(from - (GROWTH_SHARES[this.number(GROW_DIRECTIONS[axis], 1)] ?? 0) * (length - span));
      if (!Number.isFinite(start + length)) continue;
      hasChanged ||= start !== position[axis] || length !== size[axis];
      // Rounding alone is not worth a signal, or another pass of a container.
      hasMoved ||= !isNear(start, position[axis]);
      isResized ||= !isNear(length, size[axis]);
      position[axis] = start;
      size[axis] = length;
    }
    if (!hasChanged) return;
    node.setStored('position', position);
    node.setStored('size', size);
    if (!hasMoved && !isResized) return;
    node.emitSignal('item_rect_changed');
    // A move alone matters to a hidden child, which takes on a new minimum size only now.
    const { children } = this;
    for (let i = 0; i < children.length; i++) children[i].place();
    if (!isResized) return;
    node.emitSignal('resized');
    this.notify('resized');
  }

  /** Stores a number if it differs, and says whether it did. */
  store(name: string, value: number): boolean {
    const differs = this.number(name) !== value;
    if (differs) this.node.setStored(name, value);
    return differs;
  }

  #forgetMinimum(): void {
    if (!this.#isMeasured) return;
    this.#isMeasured = false;
    if (this.parent) this.parent.#forgetMinimum();
  }

  #edge(side: number, room: number): number {
    return fround(fround(this.number(OFFSETS[side])) + fround(fround(this.number(ANCHORS[side])) * room));
  }

  readonly #announceMinimumSize = (): void => {
    const { announced, minimum, node } = this;
    this.#isQueued = false;
    if (node.isFreed || (minimum[0] === announced[0] && minimum[1] === announced[1])) return;
    [announced[0], announced[1]] = minimum;
    this.place();
    this.parent?.notify('childChanged');
    node.emitSignal('minimum_size_changed');
  };
}

function measures(nodeClass: NodeClass<unknown>): boolean {
  return 'minimumSize' in nodeClass;
}
