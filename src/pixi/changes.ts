/** Finds which of a scene's properties differ from when a view last looked. Transforms have their own tracking. */

import type { SceneInstance } from '../nodes/instance.ts';
import { BOXED, type Slot } from '../nodes/layout.ts';
import { NodeData } from '../nodes/node-data.ts';
import { memoize, SlotList } from '../nodes/properties.ts';
import type { Store } from '../nodes/store.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { carriesChildren } from '../nodes/transforms.ts';
import type { Value } from '../values/value.ts';

// What a change calls for.
/** The node's colour, visibility or blend mode, which those under it inherit. */
export const STYLE = 1;
/** Its triangles. */
export const SHAPE = 2;
/** The order of drawing, which also decides what is in a group. */
export const ORDER = 4;
/** Its transform. */
export const PLACE = 8;
/** The colour or the shading of its own drawings alone. */
export const COLOR = 16;
/** The changes that also reach all that is under the node. */
export const INHERITED = STYLE | PLACE;

const EFFECTS: [RegExp, number][] = [
  [/^(position|rotation(_degrees)?|scale|skew|transform|global_\w+|pivot_offset|frame_(coords|progress))$/, 0],
  [/^(visible|(self_)?modulate|material|use_parent_material|texture_(filter|repeat)|light_mask)$/, STYLE],
  [
    /^(z_index|z_as_relative|show_behind_parent|y_sort_enabled|layer|top_level|clip_(children|contents))$/,
    STYLE | ORDER,
  ],
];

/** A change to one of these resources has every node of the scene painted again. */
const PAINTED_RESOURCES = ['Texture2D', 'LabelSettings', 'StyleBox'];

export interface Change {
  readonly slot: Slot;
  /** The node's index, or -1 for a resource, which any node may be showing. */
  readonly node: number;
  readonly effect: number;
}

function changeOf(slot: Slot): Change | undefined {
  const { owner, name } = slot;
  if (!(owner instanceof NodeData)) {
    if (owner.isClass('CanvasItemMaterial')) return { slot, node: -1, effect: STYLE };
    return PAINTED_RESOURCES.some((name) => owner.isClass(name)) ? { slot, node: -1, effect: SHAPE } : undefined;
  }
  if (!carriesChildren(owner)) return undefined;
  const effect = EFFECTS.find(([names]) => names.test(name))?.[1] ?? SHAPE;
  return effect ? { slot, node: owner.index, effect } : undefined;
}

const changesOf = memoize((_: SceneTemplate) => new SlotList(changeOf));

export class Changes {
  readonly #store: Store;
  readonly #list: SlotList<Change>;
  /** For each entry of the list in turn, its flags, then its numbers. */
  readonly #numbers: number[] = [];
  readonly #boxed: (Value | undefined)[] = [];

  constructor({ store, template }: SceneInstance) {
    this.#store = store;
    this.#list = changesOf(template);
  }

  report(listener: { notice(change: Change): void }): void {
    const list = this.#list.of(this.#store);
    const { numbers, flags, boxed } = this.#store;
    const seen = this.#numbers;
    for (let i = 0, at = 0; i < list.length; i++) {
      const { id, offset, size } = list[i].slot;
      const boxing = flags[id] & BOXED;
      let hasChanged = at === seen.length || seen[at] !== boxing || this.#boxed[i] !== boxed[id];
      for (let lane = 0; lane < size; lane++) hasChanged ||= seen[at + 1 + lane] !== numbers[offset + lane];
      if (hasChanged) {
        seen[at] = boxing;
        for (let lane = 0; lane < size; lane++) seen[at + 1 + lane] = numbers[offset + lane];
        this.#boxed[i] = boxed[id];
        listener.notice(list[i]);
      }
      at += 1 + size;
    }
  }
}
