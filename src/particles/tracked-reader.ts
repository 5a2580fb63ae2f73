import { BOXED, type Slot } from '../nodes/layout.ts';
import { EVER_WRITTEN, type Store } from '../nodes/store.ts';
import { isNumbers, type ObjectData, Resource, type Value } from '../values/value.ts';

/** Reads a scene's properties, and can tell later, without allocating, whether any that it read has changed. */
export class TrackedReader {
  readonly #store: Store;
  /** Only a property that has a slot can change. One that gains a slot makes the store grow. */
  readonly #slots: Slot[] = [];
  readonly #slotCount: number;
  // What the slots held, one after another.
  readonly #numbers: number[] = [];
  readonly #boxed: (Value | undefined)[] = [];

  constructor(store: Store) {
    this.#store = store;
    this.#slotCount = store.flags.length;
  }

  get isStale(): boolean {
    const { numbers, flags, boxed } = this.#store;
    if (flags.length !== this.#slotCount) return true;
    for (let i = 0, at = 0; i < this.#slots.length; i++) {
      const { id, offset, size } = this.#slots[i];
      if ((flags[id] & BOXED ? boxed[id] : undefined) !== this.#boxed[i]) return true;
      for (let lane = 0; lane < size; lane++) if (numbers[offset + lane] !== this.#numbers[at++]) return true;
    }
    return false;
  }

  value(owner: ObjectData, name: string): Value | undefined {
    this.#track(owner, name);
    return this.#store.peek(owner, name);
  }

  /** Whether a track or the game has set it. */
  isWritten(owner: ObjectData, name: string): boolean {
    const slot = this.#track(owner, name);
    return slot !== undefined && (this.#store.flags[slot.id] & EVER_WRITTEN) > 0;
  }

  number(owner: ObjectData, name: string, fallback = 0): number {
    const value = this.value(owner, name);
    return typeof value === 'number' && Number.isFinite(value) ? value : fallback;
  }

  flag(owner: ObjectData, name: string, fallback = false): boolean {
    return Boolean(this.value(owner, name) ?? fallback);
  }

  /** As long as the fallback, which also supplies the numbers that are missing. */
  vector(owner: ObjectData, name: string, fallback: readonly number[]): Float64Array {
    const value = this.value(owner, name);
    return Float64Array.from(fallback, (other, i) =>
      isNumbers(value) && Number.isFinite(value[i]) ? value[i] : other,
    );
  }

  resource(owner: ObjectData, name: string): Resource | undefined {
    const value = this.value(owner, name);
    return value instanceof Resource ? value : undefined;
  }

  #track(owner: ObjectData, name: string): Slot | undefined {
    const { layout, numbers, flags, boxed } = this.#store;
    const slot = layout.find(owner, name);
    if (!slot || slot.id >= flags.length) return undefined;
    this.#slots.push(slot);
    this.#numbers.push(...numbers.subarray(slot.offset, slot.offset + slot.size));
    this.#boxed.push(flags[slot.id] & BOXED ? boxed[slot.id] : undefined);
    return slot;
  }
}
