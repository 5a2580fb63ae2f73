/** Joins a program's channels to the setters of a scene's classes. */
import { applyUnit, write } from '../nodes/accessors.ts';
import type { ClassTable } from '../nodes/class-table.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { memoize } from '../nodes/properties.ts';
import type { Amount } from '../values/quaternion.ts';
import type { Channel } from './channels.ts';
import type { Program } from './program.ts';

/** Stands for `channel.write`. */
export type ChannelSetter = (instance: SceneInstance, total: Amount) => void;

/** One entry for each of a program's bindings. */
export type ChannelSetters = readonly (ChannelSetter | undefined)[];

function setterOf(channel: Channel, { key }: Program, classes: ClassTable): ChannelSetter | undefined {
  const { property } = channel.writer;
  const accessor = property && classes.propertyAt(property.slot);
  if (!property || !accessor) return undefined;
  const { slot } = property;
  if (accessor.of === undefined)
    return accessor.set && ((instance, total) => write(instance, property, channel.value(total)));
  const stored = key.template.layout.slot(slot.owner, accessor.of, 0);
  if (slot.size !== 1 || stored.size !== 1) return undefined;
  return ({ store }, total) => {
    channel.write(store, total);
    applyUnit(store, slot, stored, accessor);
  };
}

/** `undefined` where no track has a setter, so that the order of writing does not matter. */
export const settersOf: (program: Program) => (classes: ClassTable) => ChannelSetters | undefined =
  /* @__PURE__ */ memoize((program) =>
    memoize((classes) => {
      const setters = program.bindings.map(({ channel }) => setterOf(channel, program, classes));
      return setters.some(Boolean) ? setters : undefined;
    }),
  );
