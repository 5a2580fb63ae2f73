import type { Dispatcher } from '../base/dispatcher.ts';
import { type ObjectData, sameValue, type Value } from '../values/value.ts';
import { hsvToRgb, rgbToHsv } from './component.ts';
import { BOXED, type Layout, type Property, type Slot } from './layout.ts';

// A write sets these three of a slot's flags. Each reader of the last two clears its own.
export const EVER_WRITTEN = 1;
export const NEW_TO_BEHAVIOURS = 2;
export const NEW_TO_WATCHERS = 4;
export const WRITTEN = 7;

type Watcher = (slot: Slot) => void;

const NONE: readonly never[] = [];
const colour = /* @__PURE__ */ new Float64Array(4);

/** The property values of one scene. The arrays are replaced when the layout grows, so do not keep them. */
export class Store {
  declare readonly layout: Layout;
  declare numbers: Float64Array;
  declare flags: Uint8Array;
  /** By slot id, the values that are not numbers. A hole stands for the slot's initial value. */
  readonly boxed: (Value | undefined)[] = [];
  /** Whatever writes values adds to this, so that a reader can tell that nothing has changed. */
  revision = 0.5;
  /** The revision that the watchers have heard of. Until the next, `notify` has nothing to look for. */
  heard = -0.5;
  readonly #dispatcher: Dispatcher;
  // Both lists are replaced, never changed, so a watcher may unsubscribe while it is called.
  watched: readonly { slot: Slot; watchers: readonly Watcher[] }[] = NONE;
  #ownerWatchers: readonly { owner: ObjectData; watcher: Watcher }[] = NONE;

  constructor(layout: Layout, dispatcher: Dispatcher) {
    this.layout = layout;
    this.#dispatcher = dispatcher;
    this.numbers = new Float64Array(layout.numbers);
    this.flags = new Uint8Array(layout.flags);
  }

  /** Makes room for the slots that the layout has gained. */
  grow(): void {
    const { layout, numbers, flags } = this;
    if (flags.length === layout.flags.length) return;
    this.numbers = new Float64Array(layout.numbers);
    this.flags = new Uint8Array(layout.flags);
    this.numbers.set(numbers);
    this.flags.set(flags);
    for (const slot of layout.slots.slice(flags.length)) {
      for (const { owner, watcher } of this.#ownerWatchers) if (slot.owner === owner) this.watch(slot, watcher);
    }
  }

  /** A slot that this store has room for. */
  slot(owner: ObjectData, name: string, like?: Value): Slot {
    const slot = this.layout.slot(owner, name, like);
    this.grow();
    return slot;
  }

  /** The present value of a property, without giving it a slot. */
  peek(owner: ObjectData, name: string): Value | undefined {
    const slot = this.layout.find(owner, name);
    return slot && slot.id < this.flags.length ? this.read(slot.whole) : owner.get(name);
  }

  /** Vectors are copies. */
  read({ slot, component }: Property): Value | undefined {
    if (this.flags[slot.id] & BOXED) {
      const boxed = this.boxed[slot.id];
      return component ? undefined : boxed === undefined ? slot.initial : boxed;
    }
    const { numbers } = this;
    if (component?.isHsv) {
      colour.set(numbers.subarray(slot.offset, slot.offset + 4));
      rgbToHsv(colour, 0);
      return colour[component.lane];
    }
    const start = slot.offset + (component?.lane ?? 0);
    const size = (component ?? slot).size;
    if (size === 1) return slot.isFlag ? numbers[start] !== 0 : numbers[start];
    const vector: number[] = [];
    for (let i = 0; i < size; i++) vector.push(numbers[start + i]);
    return vector;
  }

  /** Whether the property has that value. Unlike `read`, this allocates nothing for a vector. */
  holds(property: Property, value: Value | undefined): boolean {
    const { slot, component } = property;
    if (component || this.flags[slot.id] & BOXED || !Array.isArray(value) || value.length !== slot.size) {
      return sameValue(this.read(property), value);
    }
    for (let i = 0; i < slot.size; i++) if (this.numbers[slot.offset + i] !== value[i]) return false;
    return true;
  }

  /** Watchers hear of it at the next `notify`. A part that does not fit its whole is not written, as in Godot. */
  write({ slot, component }: Property, value: Value): void {
    const { numbers, flags } = this;
    this.revision++;
    if (!component && !slot.fits(value)) {
      this.boxed[slot.id] = value;
      flags[slot.id] = WRITTEN | BOXED;
      return;
    }
    const size = Array.isArray(value) ? value.length : Number(typeof value === 'number' || !component);
    if (component && (size !== component.size || flags[slot.id] & BOXED)) return;
    const start = slot.offset + (component?.lane ?? 0);
    if (component?.isHsv) rgbToHsv(numbers, slot.offset);
    if (Array.isArray(value)) for (let i = 0; i < size; i++) numbers[start + i] = value[i];
    else numbers[start] = Number(value);
    if (component?.isHsv) hsvToRgb(numbers, slot.offset);
    flags[slot.id] = WRITTEN;
  }

  /** The whole value that writing a part would give. The store stays as it is. */
  withPart({ slot, component }: Property, part: Value): Value {
    const [before, flags] = [this.read(slot.whole) ?? null, this.flags[slot.id]];
    this.write({ slot, component }, part);
    const after = this.read(slot.whole) ?? null;
    this.write(slot.whole, before);
    this.flags[slot.id] = flags;
    return after;
  }

  /** Holds what a getter gave. That is no write, but watchers hear of a change. */
  mirror(slot: Slot, value: Value): void {
    if (this.holds(slot.whole, value)) return;
    const written = this.flags[slot.id] & EVER_WRITTEN;
    this.write(slot.whole, value);
    this.flags[slot.id] = (this.flags[slot.id] & BOXED) | written | NEW_TO_WATCHERS;
  }

  /** Takes another store's values. Watchers hear of those that differ at the next `notify`, but for the `silent` owners'. */
  copy(from: Store, silent?: ReadonlyMap<ObjectData, unknown>): void {
    this.grow();
    from.grow();
    this.revision++;
    const { numbers, flags, boxed } = this;
    const { watched } = this;
    flags.set(from.flags);
    for (let i = 0; i < watched.length; i++) {
      const { id, offset, size, owner } = watched[i].slot;
      let differs = boxed[id] !== from.boxed[id];
      for (let at = offset; at < offset + size; at++) differs ||= numbers[at] !== from.numbers[at];
      flags[id] = (flags[id] & ~NEW_TO_WATCHERS) | (differs && !silent?.has(owner) ? NEW_TO_WATCHERS : 0);
    }
    numbers.set(from.numbers);
    const count = Math.max(boxed.length, from.boxed.length);
    for (let id = 0; id < count; id++) boxed[id] = from.boxed[id];
  }

  /** Calls `watcher` after each write to the slot, whether or not the value changed. */
  watch(slot: Slot, watcher: Watcher): () => void {
    const others = this.#watchersOf(slot);
    if (others.length === 0) this.flags[slot.id] &= ~NEW_TO_WATCHERS;
    this.#setWatchers(slot, [...others, watcher]);
    return () => this.#unwatch(slot, watcher);
  }

  /** Watches every slot that an object has, or comes to have. */
  watchOwner(owner: ObjectData, watcher: Watcher): () => void {
    this.grow();
    const slots = (): Slot[] => this.layout.slots.filter((slot) => slot.owner === owner);
    for (const slot of slots()) this.watch(slot, watcher);
    this.#ownerWatchers = [...this.#ownerWatchers, { owner, watcher }];
    return () => {
      this.#ownerWatchers = this.#ownerWatchers.filter((entry) => entry.watcher !== watcher);
      for (const slot of slots()) this.#unwatch(slot, watcher);
    };
  }

  notify(): void {
    if (this.heard === this.revision) return;
    this.heard = this.revision;
    const { watched } = this;
    for (let i = 0; i < watched.length; i++) {
      const { slot, watchers } = watched[i];
      if (!(this.flags[slot.id] & NEW_TO_WATCHERS)) continue;
      this.flags[slot.id] &= ~NEW_TO_WATCHERS;
      for (let j = 0; j < watchers.length; j++) this.#dispatcher.call(watchers[j], slot);
    }
  }

  removeWatchers(): void {
    this.watched = this.#ownerWatchers = NONE;
  }

  #watchersOf(slot: Slot): readonly Watcher[] {
    return this.watched.find((entry) => entry.slot === slot)?.watchers ?? [];
  }

  #unwatch(slot: Slot, watcher: Watcher): void {
    this.#setWatchers(
      slot,
      this.#watchersOf(slot).filter((other) => other !== watcher),
    );
  }

  #setWatchers(slot: Slot, watchers: readonly Watcher[]): void {
    const others = this.watched.filter((entry) => entry.slot !== slot);
    this.watched = watchers.length > 0 ? [...others, { slot, watchers }] : others;
  }
}
