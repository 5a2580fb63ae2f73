/** Reads and writes that go through the getters and setters of a node's classes. */
import { isNumbers, type Value } from '../values/value.ts';
import type { ClassProperty } from './class-table.ts';
import type { SceneInstance } from './instance.ts';
import type { Property, Slot } from './layout.ts';
import type { NodeData } from './node-data.ts';
import { EVER_WRITTEN, NEW_TO_BEHAVIOURS, type Store, WRITTEN } from './store.ts';

/** The value as a setter takes it. One that cannot be converted gives `undefined`, and is not written, as in Godot. */
function cast(value: Value, { initial, size }: Slot): Value | undefined {
  const isScalar = typeof value === 'number' || typeof value === 'boolean';
  if (typeof initial === 'boolean') return isScalar ? !!value : undefined;
  if (typeof initial === 'number') return isScalar ? +value : undefined;
  return size > 1 && !(isNumbers(value) && value.length === size) ? undefined : value;
}

function selfOf(instance: SceneInstance, slot: Slot, { nodeClass }: ClassProperty): unknown {
  return instance.node(slot.owner as NodeData).stateOf(nodeClass);
}

/** Passes the number in an alias's slot on to the property that it stands for. */
export function applyUnit(store: Store, alias: Slot, stored: Slot, { unit = 1 }: ClassProperty): void {
  store.numbers[stored.offset] = store.numbers[alias.offset] * unit;
  store.flags[stored.id] = WRITTEN;
}

/** Brings a slot up to date with its getter, if it has one. */
export function refresh(instance: SceneInstance, slot: Slot): void {
  const accessor = instance.classes.propertyAt(slot);
  if (accessor === null) return;
  const { store } = instance;
  const { of, unit = 1 } = accessor;
  if (of !== undefined) {
    const stored = Number(store.peek(slot.owner, of) ?? 0);
    // There and back would not always give the number that was written.
    if (Number(store.read(slot.whole)) * unit !== stored) store.mirror(slot, stored / unit);
    return;
  }
  const self = accessor.get && selfOf(instance, slot, accessor);
  if (self !== undefined) store.mirror(slot, accessor.get?.(self) ?? null);
}

export function read(instance: SceneInstance, property: Property): Value | undefined {
  refresh(instance, property.slot);
  return instance.store.read(property);
}

/** Watchers hear of it at the store's next `notify`. */
export function write(instance: SceneInstance, property: Property, value: Value): void {
  const { store } = instance;
  const { slot, component } = property;
  const accessor = instance.classes.propertyAt(slot);
  if (accessor?.of !== undefined) {
    store.write(property, value);
    if (typeof value === 'number')
      store.write(store.slot(slot.owner, accessor.of, 0).whole, value * (accessor.unit ?? 1));
    return;
  }
  const self = accessor?.set && selfOf(instance, slot, accessor);
  if (self === undefined) {
    store.write(property, value);
    return;
  }
  if (component) refresh(instance, slot);
  const whole = cast(component ? store.withPart(property, value) : value, slot);
  if (whole === undefined || instance.isFreed(slot.owner as NodeData)) return;
  try {
    accessor?.set?.(self, whole);
  } catch (error) {
    instance.dispatcher.postpone(error);
  }
  store.flags[slot.id] |= EVER_WRITTEN;
}

/** Gives setters the values that were written before they were there: in a bare scene, or in its snapshot. */
export function replayWrites(instance: SceneInstance, isNew: (accessor: ClassProperty) => boolean): void {
  const { store, classes } = instance;
  const unseen = store.layout.slots.filter((slot) => {
    const accessor = store.flags[slot.id] & NEW_TO_BEHAVIOURS && classes.propertyAt(slot);
    return accessor && isNew(accessor);
  });
  const values = unseen.map((slot) => store.read(slot.whole) ?? null);
  for (const [i, slot] of unseen.entries()) write(instance, slot.whole, values[i]);
}
