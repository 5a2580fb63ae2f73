/** Finds which of a scene's properties differ from when a view last looked. */

import type { SceneInstance } from '../nodes/instance.ts';
import { BOXED, type Slot } from '../nodes/layout.ts';
import { NodeData } from '../nodes/node-data.ts';
import { memoize, SlotList } from '../nodes/properties.ts';
import type { Store } from '../nodes/store.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { carriesChildren, type Transforms, transformsOf } from '../nodes/transforms.ts';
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
  /** The node's index, or -1 for a resource, which any node may be showing. */
  readonly node: number;
  readonly effect: number;
}

interface SlotChange extends Change {
  readonly slot: Slot;
}

function changeOf(slot: Slot): SlotChange | undefined {
  const { owner, name } = slot;
  if (!(owner instanceof NodeData)) {
    if (owner.isClass('CanvasItemMaterial') || name === 'shader') return { slot, node: -1, effect: STYLE };
    return PAINTED_RESOURCES.some((name) => owner.isClass(name)) ? { slot, node: -1, effect: SHAPE } : undefined;
  }
  if (!carriesChildren(owner)) return undefined;
  const effect = EFFECTS.find(([names]) => names.test(name))?.[1] ?? SHAPE;
  return effect ? { slot, node: owner.index, effect } : undefined;
}

const changesOf = memoize((_: SceneTemplate) => new SlotList(changeOf));

/** Only a node that has a slot can have moved, and most nodes of a level have none. */
const movesOf = memoize((_: SceneTemplate) => {
  const listed = new Set<unknown>();
  return new SlotList(({ owner }): Change | undefined =>
    owner instanceof NodeData && carriesChildren(owner) && !listed.has(owner) && listed.add(owner)
      ? { node: owner.index, effect: PLACE }
      : undefined,
  );
});

interface Listener {
  notice(change: Change): void;
}

export class Changes {
  readonly #store: Store;
  readonly #transforms: Transforms;
  readonly #list: SlotList<SlotChange>;
  readonly #moves: SlotList<Change>;
  // The store's revision and the transforms' clock, as they were at the last report.
  #revision = -0.5;
  #clock = 0;
  /** For each entry of the list in turn, its flags, then its numbers. */
  readonly #numbers: number[] = [];
  readonly #boxed: (Value | undefined)[] = [];

  constructor(instance: SceneInstance) {
    this.#store = instance.store;
    this.#transforms = transformsOf(instance);
    this.#list = changesOf(instance.template);
    this.#moves = movesOf(instance.template);
  }

  report(listener: Listener): void {
    const transforms = this.#transforms;
    transforms.refresh();
    if (this.#revision === this.#store.revision) return;
    this.#revision = this.#store.revision;
    this.#reportValues(listener);
    if (this.#clock === transforms.clock) return;
    const moves = this.#moves.of(this.#store);
    for (let i = 0; i < moves.length; i++)
      if (transforms.movedLocally(moves[i].node, this.#clock)) listener.notice(moves[i]);
    this.#clock = transforms.clock;
  }

  #reportValues(listener: Listener): void {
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
