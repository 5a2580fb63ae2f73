/** How behaviours and views reach a scene's values without allocating. */

import { type ObjectData, Resource, type Value } from '../values/value.ts';
import type { SceneInstance } from './instance.ts';
import { BOXED, type Slot } from './layout.ts';
import { NEW_TO_BEHAVIOURS, type Store, WRITTEN } from './store.ts';

/** Reading gives a property no slot, so what is never animated costs a copy of the scene nothing. */
export class Properties {
  declare readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  number(owner: ObjectData, name: string, fallback = 0): number {
    const slot = this.#slot(owner, name);
    if (slot && !(this.store.flags[slot.id] & BOXED)) return this.store.numbers[slot.offset];
    const value = this.#boxed(owner, name, slot);
    return typeof value === 'number' ? value : typeof value === 'boolean' ? Number(value) : fallback;
  }

  flag(owner: ObjectData, name: string, fallback = false): boolean {
    return this.number(owner, name, fallback ? 1 : 0) !== 0;
  }

  /** Fills `out`, with `fallback` if the value is not a vector of that size. */
  vector(out: Float64Array, owner: ObjectData, name: string, fallback = 0): Float64Array {
    const slot = this.#slot(owner, name);
    const { numbers, flags } = this.store;
    if (slot?.size === out.length && !(flags[slot.id] & BOXED)) {
      for (let i = 0; i < out.length; i++) out[i] = numbers[slot.offset + i];
      return out;
    }
    const value = this.#boxed(owner, name, slot);
    if (Array.isArray(value) && value.length === out.length && typeof value[0] === 'number') out.set(value);
    else out.fill(fallback);
    return out;
  }

  text(owner: ObjectData, name: string): string {
    const value = this.value(owner, name);
    return typeof value === 'string' ? value : '';
  }

  resource(owner: ObjectData, name: string): Resource | undefined {
    const value = this.value(owner, name);
    return value instanceof Resource ? value : undefined;
  }

  /** A list is the same object until it is written again. */
  value(owner: ObjectData, name: string): Value | undefined {
    const slot = this.#slot(owner, name);
    if (slot && !(this.store.flags[slot.id] & BOXED)) return this.store.peek(owner, name);
    return this.#boxed(owner, name, slot);
  }

  /** `slot` must be shaped for one number. */
  write(slot: Slot, value: number): void {
    this.store.numbers[slot.offset] = value;
    this.store.flags[slot.id] = WRITTEN;
    this.store.revision++;
  }

  /** Whether the slot has been written since this was last asked. So only one behaviour may ask. */
  takeWrite(slot: Slot): boolean {
    const { flags } = this.store;
    const isNew = (flags[slot.id] & NEW_TO_BEHAVIOURS) > 0;
    flags[slot.id] &= ~NEW_TO_BEHAVIOURS;
    return isNew;
  }

  #slot(owner: ObjectData, name: string): Slot | undefined {
    const slot = this.store.layout.find(owner, name);
    return slot && slot.id < this.store.flags.length ? slot : undefined;
  }

  #boxed(owner: ObjectData, name: string, slot: Slot | undefined): Value | undefined {
    const written = slot && this.store.boxed[slot.id];
    return written === undefined ? owner.get(name) : written;
  }
}

/** It is made on demand, so that a game without behaviours or a view does not bundle the class. */
export function propertiesOf(instance: SceneInstance): Properties {
  instance.properties ??= new Properties(instance.store);
  return instance.properties;
}

/** The slots that matter to one reader. It serves every copy of an asset, and follows the layout as that grows. */
export class SlotList<Entry> {
  readonly #entries: Entry[] = [];
  readonly #pick: (slot: Slot) => Entry | undefined;
  #seen = 0;

  constructor(pick: (slot: Slot) => Entry | undefined) {
    this.#pick = pick;
  }

  /** The store has room for every entry. */
  of(store: Store): readonly Entry[] {
    const { slots } = store.layout;
    while (this.#seen < slots.length) {
      const entry = this.#pick(slots[this.#seen++]);
      if (entry) this.#entries.push(entry);
    }
    store.grow();
    return this.#entries;
  }
}
