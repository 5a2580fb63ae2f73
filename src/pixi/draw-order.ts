/**
 * Godot draws a scene by canvas layer, then by `z_index`, then in tree order, which `show_behind_parent` and y-sorting
 * bend. So a node's place has little to do with its parent's, and containers lie side by side, sorted by `zIndex`.
 */
import type { Container } from 'pixi.js';
import type { Properties } from '../nodes/properties.ts';
import type { Transforms } from '../nodes/transforms.ts';
import { clamp, EPSILON } from '../values/approx.ts';
import { invert, multiply } from '../values/matrix.ts';
import type { Item } from './item.ts';

const MAX_Z = 4096;
const MAX_LAYER = 128;

const matrix = new Float64Array(12);

export class DrawOrder {
  /** Whether it depends on where the nodes are. */
  sortsByY = false;
  readonly #view: Container;
  readonly #properties: Properties;
  readonly #transforms: Transforms;
  // By node index.
  readonly #depths: Int16Array;
  readonly #heights: Float64Array;
  /** The items that are being sorted, for each y-sorted node that is being visited. */
  readonly #sorting: Item[] = [];
  #sortingCount = 0;
  #layer = 0;
  #turn = 0;

  constructor(view: Container, properties: Properties, transforms: Transforms, nodeCount: number) {
    this.#view = view;
    this.#properties = properties;
    this.#transforms = transforms;
    this.#depths = new Int16Array(nodeCount);
    this.#heights = new Float64Array(nodeCount);
  }

  /** `items` are in tree order. */
  arrange(items: readonly Item[]): void {
    const properties = this.#properties;
    this.sortsByY = false;
    this.#turn = 0;
    for (let i = 0; i < items.length; i++) {
      const { node, carrier } = items[i];
      const base = carrier && properties.flag(node, 'z_as_relative', true) ? this.#depths[carrier.node.index] : 0;
      this.#depths[node.index] = clamp(base + properties.number(node, 'z_index'), -MAX_Z, MAX_Z);
    }
    for (let i = 0; i < items.length; i++) {
      if (items[i].carrier) continue;
      this.#layer = this.#layerOf(items[i]);
      this.#visit(items[i], undefined);
    }
  }

  #layerOf(item: Item): number {
    let node = item.node;
    while (node.parent && !node.isClass('CanvasLayer')) node = node.parent;
    return node.isClass('CanvasLayer') ? clamp(this.#properties.number(node, 'layer', 1), -MAX_LAYER, MAX_LAYER) : 0;
  }

  /** `owner` is the nearest item above it that has a group. */
  #visit(item: Item, owner: Item | undefined): void {
    if (this.#properties.flag(item.node, 'y_sort_enabled')) {
      this.#visitByY(item, owner);
    } else if (item.group) {
      this.#put(item.group, item, owner);
      this.#put(item.container, item, item);
      this.#visitChildren(item, item, undefined);
    } else {
      this.#visitChildren(item, owner, true);
      this.#put(item.container, item, owner);
      this.#visitChildren(item, owner, false);
    }
  }

  #visitChildren({ children }: Item, owner: Item | undefined, behind: boolean | undefined): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      const isBehind = this.#properties.flag(child.node, 'show_behind_parent');
      if (child.carrier && isBehind === (behind ?? isBehind)) this.#visit(child, owner);
    }
  }

  /** The node is sorted together with its children, and with those of any child that is y-sorted too. */
  #visitByY(root: Item, owner: Item | undefined): void {
    const first = this.#sortingCount;
    this.sortsByY = true;
    invert(matrix, 0, this.#transforms.numbers, this.#transforms.global(root.node.index));
    this.#insertByY(root, first);
    const end = this.#sortingCount;
    for (let i = first; i < end; i++) {
      const item = this.#sorting[i];
      if (this.#properties.flag(item.node, 'y_sort_enabled')) this.#put(item.container, item, owner);
      else this.#visit(item, owner);
    }
    this.#sortingCount = first;
  }

  #insertByY(item: Item, first: number): void {
    const { node, children } = item;
    const sorting = this.#sorting;
    const heights = this.#heights;
    multiply(matrix, 6, matrix, 0, this.#transforms.numbers, this.#transforms.global(node.index));
    const y = matrix[11];
    heights[node.index] = y;
    let at = this.#sortingCount++;
    for (; at > first; at--) {
      if (heights[sorting[at - 1].node.index] - y < EPSILON * Math.max(Math.abs(y), 1)) break;
      sorting[at] = sorting[at - 1];
    }
    sorting[at] = item;
    if (!this.#properties.flag(node, 'y_sort_enabled')) return;
    for (let i = 0; i < children.length; i++) if (children[i].carrier) this.#insertByY(children[i], first);
  }

  /** A node at another depth than its group escapes it. Ranks are negative, so what the game adds to the view is on top. */
  #put(container: Container | undefined, { node }: Item, owner: Item | undefined): void {
    if (!container || container.destroyed) return;
    const depth = this.#depths[node.index];
    const host = (owner && this.#depths[owner.node.index] === depth && owner.group) || this.#view;
    const level = (this.#layer - MAX_LAYER - 1) * (2 * MAX_Z + 1) + depth;
    if (container.parent !== host) host.addChild(container);
    container.zIndex = level * 2 * this.#depths.length + this.#turn++;
  }
}
