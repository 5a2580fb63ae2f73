/**
 * Where each animated or watched property lies in a scene's arrays. One layout serves every copy of an asset, so a
 * copy's values are only a few flat arrays. It grows as properties are first used, and a slot never moves.
 */
import { isNumbers, type ObjectData, Resource, type Value } from '../values/value.ts';
import { type Component, findComponent } from './component.ts';

/** The slot's value is in `Store.boxed`, not in `Store.numbers`. */
export const BOXED = 8;

export class Slot {
  declare readonly id: number;
  declare readonly owner: ObjectData;
  declare readonly name: string;
  declare readonly initial: Value | undefined;
  /** Where its numbers start in `Store.numbers`, and how many there are: none for text, resources and lists. */
  declare readonly offset: number;
  declare readonly size: number;
  declare readonly isFlag: boolean;
  /** The property that is all of it. */
  readonly whole: Property = { slot: this, component: undefined };

  constructor(id: number, owner: ObjectData, name: string, offset: number, like: Value | undefined) {
    this.id = id;
    this.owner = owner;
    this.name = name;
    this.initial = owner.get(name);
    this.offset = offset;
    this.isFlag = typeof like === 'boolean';
    this.size = this.isFlag || typeof like === 'number' ? 1 : isNumbers(like) && like.length > 1 ? like.length : 0;
  }

  fits(value: Value | undefined): value is number | boolean | readonly number[] {
    if (this.size > 1) return isNumbers(value) && value.length === this.size;
    return this.size === 1 && typeof value === (this.isFlag ? 'boolean' : 'number');
  }
}

/** A whole property, or a part of one, such as `position:x`. */
export interface Property {
  readonly slot: Slot;
  readonly component: Component | undefined;
}

export class Layout {
  readonly slots: Slot[] = [];
  // What a new scene starts from.
  readonly numbers: number[] = [];
  readonly flags: number[] = [];
  readonly #byOwner = new Map<ObjectData, Map<string, Slot>>();

  /** The names of the owner's properties that have slots. */
  names(owner: ObjectData): Iterable<string> {
    return this.#byOwner.get(owner)?.keys() ?? [];
  }

  find(owner: ObjectData, name: string): Slot | undefined {
    return this.#byOwner.get(owner)?.get(name);
  }

  /** A new slot is shaped for values such as `like`. Others can be stored in it too, more slowly. */
  slot(owner: ObjectData, name: string, like: Value | undefined = owner.get(name)): Slot {
    let slot = this.find(owner, name);
    if (slot) return slot;
    slot = new Slot(this.slots.length, owner, name, this.numbers.length, like);
    this.slots.push(slot);
    this.#byOwner.set(owner, (this.#byOwner.get(owner) ?? new Map()).set(name, slot));
    const initial = slot.fits(slot.initial) ? [slot.initial].flat() : [];
    this.flags.push(initial.length > 0 ? 0 : BOXED);
    // A short vector takes four numbers, as it does in the kernel, so that a whole pose is one copy.
    const room = slot.size > 1 ? Math.max(slot.size, 4) : slot.size;
    for (let i = 0; i < room; i++) this.numbers.push(Number(initial[i] ?? 0));
    return slot;
  }

  /** Follows names such as `shape:size:x` through resources. `read` gives an object's present value. */
  owner(
    start: ObjectData,
    names: readonly string[],
    read = (owner: ObjectData, name: string): Value | undefined => owner.get(name),
  ): [owner: ObjectData, names: readonly string[]] {
    // A tree keeps its own parameters, so a part of one is passed on to it as a property by itself.
    if (names[0]?.startsWith('parameters/')) return [start, [names.join(':')]];
    const next = names.length > 1 && read(start, names[0]);
    return next instanceof Resource ? this.owner(next, names.slice(1), read) : [start, names];
  }

  /** `names` are a property of the owner, then components of it. Gives `undefined` if there are no such components. */
  property(owner: ObjectData, [name, ...parts]: readonly string[], like?: Value): Property | undefined {
    const slot = this.slot(owner, name, parts.length > 0 ? undefined : like);
    const component = parts.length > 0 ? findComponent(slot.size, parts) : undefined;
    return parts.length > 0 && !component ? undefined : { slot, component };
  }
}
