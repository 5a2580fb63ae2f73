/** Finds which of a scene's properties differ from when a view last looked. */

import { memoize } from '../base/memoize.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { BOXED, type Slot } from '../nodes/layout.ts';
import { NodeData } from '../nodes/node-data.ts';
import { SlotList } from '../nodes/properties.ts';
import type { Store } from '../nodes/store.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { carriesChildren, transformPartOf } from '../nodes/transforms.ts';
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
  [/^((anchor|offset)_(left|top|right|bottom)|pivot_(shift|offset_ratio))$/, 0],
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
    if (owner.isClass('CanvasItemMaterial') || name === 'shader') return { slot, node: -1, effect: STYLE };
    return PAINTED_RESOURCES.some((name) => owner.isClass(name)) ? { slot, node: -1, effect: SHAPE } : undefined;
  }
  if (!carriesChildren(owner)) return undefined;
  const named = EFFECTS.find(([names]) => names.test(name))?.[1];
  const effect = transformPartOf(slot) ? PLACE | (named ?? 0) : (named ?? SHAPE);
  return effect ? { slot, node: owner.index, effect } : undefined;
}

const changesOf = memoize((_: SceneTemplate) => new SlotList(changeOf));

interface ChangeListener {
  /** Whether changes to that node concern it. Most of a character's are to its bones, which have no items. */
  shows(node: number): boolean;
  notice(change: Change): void;
}

export class Changes {
  readonly #store: Store;
  readonly #all: SlotList<Change>;
  /** How many of those it has considered, and the ones that it watches. */
  #considered = 0;
  readonly #watched: Change[] = [];
  /** For each that it watches in turn, its flags, then its numbers. */
  readonly #numbers: number[] = [];
  readonly #boxed: (Value | undefined)[] = [];

  constructor({ store, template }: SceneInstance) {
    this.#store = store;
    this.#all = changesOf(template);
  }

  /** Takes in that a node has come to concern the listener. */
  watch(node: number): void {
    const all = this.#all.of(this.#store);
    for (let i = 0; i < this.#considered; i++)
      if (all[i].node === node && !this.#watched.includes(all[i])) this.#watched.push(all[i]);
  }

  report(listener: ChangeListener): void {
    const all = this.#all.of(this.#store);
    const watched = this.#watched;
    for (; this.#considered < all.length; this.#considered++) {
      const change = all[this.#considered];
      if (change.node < 0 || listener.shows(change.node)) watched.push(change);
    }
    const { numbers, flags, boxed } = this.#store;
    const seen = this.#numbers;
    for (let i = 0, at = 0; i < watched.length; i++) {
      const { id, offset, size } = watched[i].slot;
      const boxing = flags[id] & BOXED;
      let hasChanged = at === seen.length || seen[at] !== boxing || (boxing > 0 && this.#boxed[i] !== boxed[id]);
      for (let lane = 0; lane < size; lane++) hasChanged ||= seen[at + 1 + lane] !== numbers[offset + lane];
      if (hasChanged) {
        seen[at] = boxing;
        for (let lane = 0; lane < size; lane++) seen[at + 1 + lane] = numbers[offset + lane];
        this.#boxed[i] = boxed[id];
        listener.notice(watched[i]);
      }
      at += 1 + size;
    }
  }
}
