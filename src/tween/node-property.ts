import { fail } from '../base/errors.ts';
import { applyUnit, read, write } from '../nodes/accessors.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { BOXED, type Property } from '../nodes/layout.ts';
import { locate } from '../nodes/lookup.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { WRITTEN } from '../nodes/store.ts';
import type { Lanes } from '../values/lanes.ts';
import type { Resource, Value } from '../values/value.ts';
import type { StoredNumbers, TweenTarget } from './target.ts';

/** A property in a scene's store. Where it has no setter, its numbers are written in place. */
export class NodeProperty implements TweenTarget, StoredNumbers {
  readonly instance: SceneInstance;
  slotId = 0;
  offset = 0;
  readonly #node: SceneNode;
  readonly #find: () => Property;
  #property: Property;

  constructor(node: SceneNode, find: () => Property) {
    this.#node = node;
    this.instance = node.instance;
    this.#find = find;
    this.#property = find();
  }

  get isGone(): boolean {
    return this.#node.isFreed;
  }

  /** The property's own name, without the way to it and without its parts. */
  get name(): string {
    return this.#property.slot.name;
  }

  locate(): void {
    if (this.#property.slot.owner !== this.#node.data) this.#property = this.#find();
  }

  get(): Value {
    return read(this.instance, this.#property) ?? null;
  }

  set(value: Value): void {
    write(this.instance, this.#property, value);
  }

  findStored(count: number): StoredNumbers | undefined {
    const { slot } = this.#property;
    this.slotId = slot.id;
    this.offset = this.#offsetOf(count);
    return this.offset < 0 || this.instance.classes.propertyAt(slot) ? undefined : this;
  }

  getNumbers(out: number[]): boolean {
    if (!this.findStored(out.length)) return false;
    for (let i = 0; i < out.length; i++) out[i] = this.instance.store.numbers[this.offset + i];
    return true;
  }

  setNumbers({ values, length }: Lanes): boolean {
    const { store, classes } = this.instance;
    const { slot } = this.#property;
    const accessor = classes.propertyAt(slot);
    const offset = this.#offsetOf(length);
    if (offset < 0 || (accessor !== null && accessor.of === undefined)) return false;
    for (let i = 0; i < length; i++) store.numbers[offset + i] = values[i];
    store.flags[slot.id] = WRITTEN;
    store.revision++;
    if (accessor?.of) applyUnit(store, slot, store.slot(slot.owner, accessor.of, 0), accessor);
    return true;
  }

  notifyWatchers(): void {
    const { queue } = this.instance.dispatcher;
    queue.enter();
    this.instance.notify();
    queue.leave();
  }

  /** Where the store has the property's numbers, or -1 unless it has that many. */
  #offsetOf(count: number): number {
    const { slot, component } = this.#property;
    if (this.instance.store.flags[slot.id] & BOXED) return -1;
    if (component === undefined) return slot.size === count ? slot.offset : -1;
    return component.size === count && !component.isHsv ? slot.offset + component.lane : -1;
  }
}

/** A player or a tree keeps its own properties, such as `parameters/Run/blend_position`. */
export function mixerProperty(node: SceneNode, path: string): TweenTarget {
  return {
    get isGone(): boolean {
      return node.isFreed;
    },
    get: () => node.get(path),
    set: (value) => node.set(path, value),
  };
}

/** A resource's file is shared by all copies of a scene, so its values are those of the copy that `node` is in. */
export function resourceProperty(node: SceneNode | undefined, resource: Resource, path: string): NodeProperty {
  if (node?.scene.asset.resources.get(resource.path) !== resource) {
    fail(
      `Only a tween of a node in its scene can tween ${resource.path}. Or tween the node, as in "material:${path}".`,
    );
  }
  return new NodeProperty(node, () => locate(node, path, resource));
}
