/** Properties that are another view of stored ones, as `rotation_degrees` is of `rotation`. */
import type { Behaviour, Extra } from '../nodes/extra.ts';
import type { AliasResolver, SceneInstance, SceneTemplate } from '../nodes/instance.ts';
import { BOXED, type Slot } from '../nodes/layout.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { memoize, Properties, SlotList } from '../nodes/properties.ts';
import { NEW_TO_BEHAVIOURS, NEW_TO_WATCHERS, type Store, WRITTEN } from '../nodes/store.ts';
import { isCanvasItem, type Transforms, transformsOf } from '../nodes/transforms.ts';
import { copy, createPlacement, DEGREE, decompose, ROTATION, SCALE_X, SKEW, X } from '../values/matrix.ts';

/** One alias of one node. Its value lies in the store's numbers at `slot.offset`. */
interface Alias {
  readonly slot: Slot;
  /** Writes the properties that it stands for. */
  apply(scene: Aliases): void;
  /** Computes it from those. */
  derive(scene: Aliases): void;
}

const placement = /* @__PURE__ */ createPlacement();

class Degrees implements Alias {
  readonly slot: Slot;
  readonly #radians: Slot;

  constructor(slot: Slot, radians: Slot) {
    this.slot = slot;
    this.#radians = radians;
  }

  apply({ store: { numbers, flags } }: Aliases): void {
    numbers[this.#radians.offset] = numbers[this.slot.offset] * DEGREE;
    flags[this.#radians.id] = WRITTEN;
  }

  derive({ store: { numbers } }: Aliases): void {
    const radians = numbers[this.#radians.offset];
    // There and back would not always give the number that was written.
    if (numbers[this.slot.offset] * DEGREE !== radians) numbers[this.slot.offset] = radians / DEGREE;
  }
}

function frameCoords(slot: Slot, frame: Slot): Alias {
  const { owner, offset } = slot;
  return {
    slot,
    apply({ store: { numbers }, properties }) {
      const columns = properties.number(owner, 'hframes', 1);
      const column = Math.trunc(numbers[offset]);
      const row = Math.trunc(numbers[offset + 1]);
      if (column < 0 || column >= columns || row < 0 || row >= properties.number(owner, 'vframes', 1)) return;
      properties.write(frame, row * columns + column);
    },
    derive({ store: { numbers }, properties }) {
      const columns = properties.number(owner, 'hframes', 1);
      numbers[offset] = numbers[frame.offset] % columns;
      numbers[offset + 1] = Math.floor(numbers[frame.offset] / columns);
    },
  };
}

function linearVolume(slot: Slot, decibels: Slot): Alias {
  return {
    slot,
    apply: ({ store, properties }) => properties.write(decibels, 20 * Math.log10(store.numbers[slot.offset])),
    derive({ store: { numbers } }) {
      numbers[slot.offset] = 10 ** (numbers[decibels.offset] / 20);
    },
  };
}

function wholeTransform(slot: Slot, isGlobal: boolean): Alias {
  const node = slot.owner as NodeData;
  return {
    slot,
    apply({ transforms, store }) {
      decompose(placement, store.numbers, slot.offset);
      if (isGlobal) transforms.setGlobal(node, placement);
      else transforms.setLocal(node, placement);
    },
    derive({ transforms, store }) {
      const from = isGlobal ? transforms.global(node.index) : transforms.local(node.index);
      copy(store.numbers, slot.offset, transforms.numbers, from);
    },
  };
}

function globalPart(slot: Slot, lane: number, unit = 1): Alias {
  const { offset, size } = slot;
  const node = slot.owner as NodeData;
  return {
    slot,
    apply({ transforms, store }) {
      transforms.getGlobal(placement, node);
      for (let i = 0; i < size; i++) placement[lane + i] = store.numbers[offset + i] * unit;
      transforms.setGlobalPart(node, placement, lane, lane + size - 1);
    },
    derive({ transforms, store }) {
      transforms.getGlobal(placement, node);
      for (let i = 0; i < size; i++) store.numbers[offset + i] = placement[lane + i] / unit;
    },
  };
}

function aliasFor(slot: Slot, { layout }: SceneTemplate): Alias | undefined {
  const { owner, name, size } = slot;
  const stored = (other: string): Slot => layout.slot(owner, other, 0);
  if (name === 'volume_linear' && size === 1 && owner.type.startsWith('AudioStreamPlayer')) {
    return linearVolume(slot, stored('volume_db'));
  }
  if (!isCanvasItem(owner)) return undefined;
  switch (`${name} ${size}`) {
    case 'rotation_degrees 1':
      return new Degrees(slot, stored('rotation'));
    case 'frame_coords 2':
      return owner.isClass('Sprite2D') ? frameCoords(slot, stored('frame')) : undefined;
    case 'transform 6':
      return wholeTransform(slot, false);
    case 'global_transform 6':
      return wholeTransform(slot, true);
    case 'global_position 2':
      return globalPart(slot, X);
    case 'global_rotation 1':
      return globalPart(slot, ROTATION);
    case 'global_rotation_degrees 1':
      return globalPart(slot, ROTATION, DEGREE);
    case 'global_scale 2':
      return globalPart(slot, SCALE_X);
    case 'global_skew 1':
      return globalPart(slot, SKEW);
    default:
      return undefined;
  }
}

const aliasesOf = /* @__PURE__ */ memoize((template: SceneTemplate) => {
  const bySlot = new Map<Slot, Alias>();
  const list = new SlotList((slot) => {
    const alias = aliasFor(slot, template);
    if (alias) bySlot.set(slot, alias);
    return alias;
  });
  return { list, bySlot };
});

class Aliases implements Behaviour, AliasResolver {
  readonly store: Store;
  readonly properties: Properties;
  readonly #instance: SceneInstance;
  readonly #shared: ReturnType<typeof aliasesOf>;
  /** Those that the game has read. They are kept up to date, since it may be watching them. */
  #read: Alias[] | undefined;

  constructor(instance: SceneInstance) {
    this.store = instance.store;
    this.properties = new Properties(instance.store);
    this.#instance = instance;
    this.#shared = aliasesOf(instance.template);
  }

  get transforms(): Transforms {
    const transforms = transformsOf(this.#instance);
    transforms.refresh();
    return transforms;
  }

  advance(): void {
    this.apply();
  }

  finish(): void {
    const read = this.#read;
    if (read) for (let i = 0; i < read.length; i++) this.#derive(read[i]);
  }

  apply(): void {
    const { store } = this;
    const all = this.#shared.list.of(store);
    for (let i = 0; i < all.length; i++) {
      const { id } = all[i].slot;
      if ((store.flags[id] & (NEW_TO_BEHAVIOURS | BOXED)) !== NEW_TO_BEHAVIOURS) continue;
      store.flags[id] &= ~NEW_TO_BEHAVIOURS;
      all[i].apply(this);
    }
  }

  prepare(slot: Slot): void {
    this.apply();
    const alias = this.#shared.bySlot.get(slot);
    if (!alias) return;
    this.#read ??= [];
    if (!this.#read.includes(alias)) this.#read.push(alias);
    this.#derive(alias);
  }

  #derive(alias: Alias): void {
    const { id } = alias.slot;
    alias.derive(this);
    this.store.flags[id] = (this.store.flags[id] & ~BOXED) | NEW_TO_WATCHERS;
  }
}

/**
 * Makes `rotation_degrees`, `frame_coords`, `transform` and `volume_linear` act on the properties that they stand for,
 * and gives 2D nodes their `global_position`, `global_rotation`, `global_scale`, `global_skew` and `global_transform`.
 */
export const aliases: Extra = {
  name: 'aliases',
  order: 10,
  attach(instance) {
    const behaviour = new Aliases(instance);
    instance.aliases = behaviour;
    return behaviour;
  },
};
