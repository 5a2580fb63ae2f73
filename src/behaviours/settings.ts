import { BOXED, type Slot } from '../nodes/layout.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';

/** By name, what stands in for a property that the node lacks. Its length is that of the property. */
export type Fallbacks<Name extends string> = Readonly<Record<Name, readonly number[]>>;

/**
 * The numbers, flags and vectors that a behaviour reads from its node in every frame. Looking each up by name would take
 * longer than the behaviour's own work, so they are kept, and only those that have a slot are read again.
 */
export class Settings<Name extends string> {
  readonly #node: SceneNode;
  readonly #fallbacks: Fallbacks<Name>;
  readonly #values: Record<Name, Float64Array>;
  #changing: { slot: Slot; out: Float64Array }[] = [];
  #slotCount = -1;

  constructor(node: SceneNode, fallbacks: Fallbacks<Name>) {
    this.#node = node;
    this.#fallbacks = fallbacks;
    const entries = Object.entries<readonly number[]>(fallbacks);
    const values = Object.fromEntries(entries.map(([name, { length }]) => [name, new Float64Array(length)]));
    this.#values = values as Record<Name, Float64Array>;
  }

  /** The present values. They are the same arrays each time. */
  read(): Readonly<Record<Name, Float64Array>> {
    const { numbers, flags } = this.#node.instance.store;
    if (flags.length !== this.#slotCount) this.#findSlots();
    for (let i = 0; i < this.#changing.length; i++) {
      const { slot, out } = this.#changing[i];
      if (slot.size !== out.length || flags[slot.id] & BOXED) this.#lookUp(slot.name as Name);
      else for (let lane = 0; lane < out.length; lane++) out[lane] = numbers[slot.offset + lane];
    }
    return this.#values;
  }

  #findSlots(): void {
    const { instance, data } = this.#node;
    const { layout, flags } = instance.store;
    this.#slotCount = flags.length;
    this.#changing = [];
    for (const name in this.#values) {
      const slot = layout.find(data, name);
      if (slot && slot.id < flags.length) this.#changing.push({ slot, out: this.#values[name] });
      else this.#lookUp(name);
    }
  }

  #lookUp(name: Name): void {
    const { instance, data } = this.#node;
    const out = this.#values[name];
    const [fallback] = this.#fallbacks[name];
    if (out.length > 1) propertiesOf(instance).vector(out, data, name, fallback);
    else out[0] = propertiesOf(instance).number(data, name, fallback);
  }
}
