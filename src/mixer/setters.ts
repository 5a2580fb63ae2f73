/** Joins a program's channels to the setters of a scene's classes. */

import { memoize } from '../base/memoize.ts';
import { applyUnit, write } from '../nodes/accessors.ts';
import type { ClassProperty, ClassTable } from '../nodes/class-table.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Slot } from '../nodes/layout.ts';
import type { Amount } from '../values/quaternion.ts';
import type { Channel } from './channels.ts';
import type { Program } from './program.ts';

/** Stands for `channel.write`. */
export type ChannelSetter = (instance: SceneInstance, total: Amount) => void;

/** A channel that keys a number in another unit, as `rotation_degrees` does. */
interface UnitChannel {
  readonly alias: Slot;
  readonly stored: Slot;
  readonly accessor: ClassProperty;
}

export interface ChannelSetters {
  /** One entry for each of a program's bindings. */
  readonly inOrder: readonly (ChannelSetter | undefined)[];
  /** Is there if the setters only convert units, and no other track writes what they do. Their order is then free. */
  readonly units: readonly UnitChannel[] | undefined;
}

function setterOf(
  channel: Channel,
  { key }: Program,
  classes: ClassTable,
  units: UnitChannel[],
): ChannelSetter | undefined {
  const { property } = channel.writer;
  const accessor = property && classes.propertyAt(property.slot);
  if (!property || !accessor) return undefined;
  const { slot } = property;
  if (accessor.of === undefined)
    return accessor.set && ((instance, total) => write(instance, property, channel.value(total)));
  const stored = key.template.layout.slot(slot.owner, accessor.of, 0);
  if (slot.size !== 1 || stored.size !== 1) return undefined;
  units.push({ alias: slot, stored, accessor });
  return ({ store }, total) => {
    channel.write(store, total);
    applyUnit(store, slot, stored, accessor);
  };
}

/** `undefined` where no track has a setter, so that the order of writing does not matter. */
export const settersOf: (program: Program) => (classes: ClassTable) => ChannelSetters | undefined =
  /* @__PURE__ */ memoize((program) =>
    memoize((classes) => {
      const units: UnitChannel[] = [];
      const inOrder = program.bindings.map(({ channel }) => setterOf(channel, program, classes, units));
      const count = inOrder.filter(Boolean).length;
      const written = new Set(program.bindings.map(({ channel }) => channel.writer.property?.slot));
      const isFree = units.length === count && !units.some(({ stored }) => written.has(stored));
      return count > 0 ? { inOrder, units: isFree ? units : undefined } : undefined;
    }),
  );
