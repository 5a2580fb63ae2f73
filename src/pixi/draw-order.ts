/**
 * Godot draws a scene by canvas layer, then by `z_index`, then in tree order, which `show_behind_parent` and y-sorting
 * bend. So a node's place has little to do with its parent's, and containers lie side by side, sorted by `zIndex`.
 */
import { type Container, Matrix } from 'pixi.js';
import { clamp, EPSILON } from '../values/approx.ts';
import type { CanvasItem } from './canvas-item.ts';
import { RectangleClip } from './group.ts';
import type { NodeItem } from './node-item.ts';

export const MAX_Z = 4096;
const MAX_LAYER = 1024;
/** How many containers one `z_index` of one layer has room for. */
const TURNS = 2 ** 24;

const rootMatrix = new Matrix();
const matrix = new Matrix();

/** Where an item's origin lies on the y axis of the item that sorts it. */
function yUnder(root: CanvasItem, item: CanvasItem): number {
  const { a, b, c, d, tx, ty } = root.globalTransform(rootMatrix);
  item.globalTransform(matrix);
  return (a * (matrix.ty - ty) - b * (matrix.tx - tx)) / (a * d - b * c) || 0;
}

function compareByY(a: CanvasItem, b: CanvasItem): number {
  const gap = a.sortY - b.sortY;
  return Math.abs(gap) < EPSILON * Math.max(Math.abs(a.sortY), 1) ? a.treeRank - b.treeRank : gap;
}

export class DrawOrder {
  readonly #view: Container;
  #isStale = true;
  #layer = 0;
  #turn = 0;

  constructor(view: Container) {
    this.#view = view;
  }

  invalidate(): void {
    this.#isStale = true;
  }

  /** Takes in that a y-sorted item has moved. That changes the order only if it has passed one of its neighbours. */
  moved(item: CanvasItem): void {
    const { sortRoot, sortedRank } = item;
    if (this.#isStale || !sortRoot?.sorted) return;
    const { sorted } = sortRoot;
    item.sortY = yUnder(sortRoot, item);
    this.#isStale =
      (sortedRank > 0 && compareByY(sorted[sortedRank - 1], item) > 0) ||
      (sortedRank < sorted.length - 1 && compareByY(item, sorted[sortedRank + 1]) > 0);
  }

  /** Gives every container its parent and its `zIndex`, if the order may have changed. */
  arrange(root: NodeItem): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    this.#turn = 0;
    this.#findRoots(root);
  }

  /** An item that no other carries is drawn straight on its layer, after the whole of any that comes before it. */
  #findRoots(item: NodeItem): void {
    const { layer, children } = item;
    if (!item.carrier) {
      this.#layer = layer ? clamp(layer.scene.properties.number(layer.data, 'layer', 1), -MAX_LAYER, MAX_LAYER) : 0;
      item.sortRoot = undefined;
      this.#visit(item, undefined);
    }
    for (let i = 0; i < children.length; i++) this.#findRoots(children[i]);
  }

  /** `outer` is the nearest item above it that has a group. */
  #visit(item: NodeItem, outer: NodeItem | undefined): void {
    const { group, parts } = item;
    const inner = group ? item : outer;
    item.outer = outer;
    this.#put(group, item.style.z, outer);
    if (item.sortsByY) {
      this.#visitByY(item, inner);
      return;
    }
    item.sorted = undefined;
    const isFlattened = !!group && !(group instanceof RectangleClip);
    if (!isFlattened) this.#visitChildren(item, inner, true);
    this.#put(item.shown, item.style.z, inner);
    for (let i = 0; i < parts.length; i++) {
      parts[i].sortRoot = undefined;
      this.#put(parts[i].shown, parts[i].style.z, inner);
    }
    this.#visitChildren(item, inner, isFlattened ? undefined : false);
  }

  #visitChildren({ children }: NodeItem, outer: NodeItem | undefined, behind: boolean | undefined): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!child.carrier || child.isBehindParent !== (behind ?? child.isBehindParent)) continue;
      child.sortRoot = undefined;
      this.#visit(child, outer);
    }
  }

  /** The node is sorted together with its parts and children, and with those of any child that is y-sorted too. */
  #visitByY(root: NodeItem, outer: NodeItem | undefined): void {
    const sorted: CanvasItem[] = [];
    this.#gather(root, root, sorted);
    root.sorted = sorted.sort(compareByY);
    for (let i = 0; i < sorted.length; i++) {
      const item = sorted[i];
      item.sortedRank = i;
      if (item.sortsByY || item !== item.owner) this.#put(item.shown, item.style.z, outer);
      else this.#visit(item.owner, outer);
    }
  }

  #gather(item: CanvasItem, root: NodeItem, sorted: CanvasItem[]): void {
    item.sortRoot = root;
    item.sortY = yUnder(root, item);
    item.treeRank = sorted.push(item);
    if (!item.sortsByY) return;
    const { parts, children } = item.owner;
    for (let i = 0; i < parts.length; i++) this.#gather(parts[i], root, sorted);
    for (let i = 0; i < children.length; i++) if (children[i].carrier) this.#gather(children[i], root, sorted);
  }

  /** Ranks are negative, so what the game adds to the view is on top. */
  #put(container: Container | undefined, depth: number, outer: NodeItem | undefined): void {
    if (!container || container.destroyed) return;
    const host = this.#hostAt(depth, outer);
    const level = (this.#layer - MAX_LAYER - 1) * (2 * MAX_Z + 1) + depth;
    if (container.parent !== host) host.addChild(container);
    container.zIndex = level * TURNS + this.#turn++;
  }

  /** What is at another depth than its group escapes it, but `clip_contents` still clips it there. */
  #hostAt(depth: number, outer: NodeItem | undefined): Container {
    if (!outer?.group) return this.#view;
    if (outer.style.z === depth) return outer.group;
    if (!(outer.group instanceof RectangleClip)) return this.#hostAt(depth, outer.outer);
    outer.clipsByDepth ??= new Map();
    const clip = outer.clipsByDepth.get(depth) ?? new RectangleClip(outer);
    outer.clipsByDepth.set(depth, clip);
    this.#put(clip, depth, outer.outer);
    return clip;
  }
}
