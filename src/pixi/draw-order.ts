/**
 * Godot draws a scene by canvas layer, then by `z_index`, then in tree order, which `show_behind_parent` and y-sorting
 * bend. So a node's place has little to do with its parent's, and containers lie side by side, sorted by `zIndex`.
 *
 * A `zIndex` is made of the layer, the depth and a rank, which counts up along a walk of the tree. The walk leaves gaps
 * between ranks, so that a scene that is spawned, or an item that passes another in a y-sort, can be ranked by itself.
 */
import type { Container } from 'pixi.js';
import { clamp } from '../values/approx.ts';
import type { CanvasItem } from './canvas-item.ts';
import { RectangleClip } from './group.ts';
import type { NodeItem } from './node-item.ts';
import { CanvasLayerView } from './window/layer-view.ts';
import { YSort } from './y-sort.ts';

export const MAX_Z = 4096;
const MAX_LAYER = 1024;
/** How many ranks one `z_index` of one layer has. With the layers and depths, they just fit in a safe integer. */
const RANKS = 2 ** 28;
/** An item takes at most this many steps: for its container, its groups, two gaps of its own and one in a y-sort. */
const STEPS_AN_ITEM = 8;
/** What is ranked within a gap takes steps that are this many times smaller than the gap. */
const STEPS_A_GAP = 1024;
/** When more items than this pass others at once, it is cheaper to sort them all. */
const MAX_PASSES = 64;

/** The least `zIndex` of a depth in a canvas layer. */
export function firstRankOf(layer: number, depth: number): number {
  return ((clamp(layer, -MAX_LAYER, MAX_LAYER) - MAX_LAYER - 1) * (2 * MAX_Z + 1) + depth) * RANKS;
}

/** Ranks that are left free for the scenes that may be added under a node. */
export class Gap {
  start = 0;
  end = 0;
  step = 1;
}

export class DrawOrder {
  /** How many items there are. */
  count = 0;
  /** Whether `arrange` has anything to do. */
  isDue = true;
  #isStale = true;
  /** The roots of the scenes that have been added, in that order. */
  readonly #added = new Set<NodeItem>();
  /** The y-sorted items that have moved. The array is reused, so it may be longer than the count. */
  readonly #moved: (CanvasItem | undefined)[] = [];
  #movedCount = 0;
  #rank = 0;
  #step = 1;

  /** Has everything ranked again. A scene that has only just been added is ranked as a whole anyway. */
  invalidate(item: CanvasItem): void {
    this.#isStale ||= item.scene.isRanked;
    this.isDue = true;
    item.canvas.isReady = false;
  }

  /** Takes in a scene's root that has become the last child of its parent. */
  added(root: NodeItem): void {
    this.#added.delete(root);
    this.#added.add(root);
    this.isDue = true;
  }

  moved(item: CanvasItem): void {
    if (!item.ySort) return;
    this.#moved[this.#movedCount++] = item;
    this.isDue = true;
  }

  /** Gives a parent and a `zIndex` to every container whose place may have changed. */
  arrange(root: NodeItem): void {
    this.isDue = false;
    if (this.#added.size > 0) {
      for (const item of this.#added) this.#isStale ||= !this.#rankAdded(item);
      this.#added.clear();
    }
    for (let i = 0, passes = 0; i < this.#movedCount; i++) {
      const item = this.#moved[i] as CanvasItem;
      const index = this.#isStale ? undefined : item.ySort?.move(item);
      this.#moved[i] = undefined;
      if (index !== undefined) this.#isStale = ++passes > MAX_PASSES || !this.#rankAround(item.ySort as YSort, index);
    }
    this.#movedCount = 0;
    if (!this.#isStale) return;
    this.#isStale = false;
    this.#rank = 0;
    // With a power of two, what comes before a new item mostly keeps its rank.
    this.#step = 2 ** Math.floor(Math.log2(RANKS / (this.count * STEPS_AN_ITEM)));
    this.#findRoots(root);
  }

  /** Returns false if there was no room. */
  #rankAdded(item: NodeItem): boolean {
    const { parent, carrier, scene } = item;
    if (item.isDestroyed || scene.isRanked || !parent?.scene.isRanked) return true;
    if (carrier && !(carrier.sortsByY ? this.#rankInSort(item, carrier) : this.#rankAfterSiblings(item, carrier)))
      return false;
    this.#enter(parent.gapAfterRoots);
    this.#findRoots(item);
    return this.#leave(parent.gapAfterRoots);
  }

  #rankAfterSiblings(item: NodeItem, carrier: NodeItem): boolean {
    this.#enter(carrier.gapAfterChildren);
    this.#visit(item, carrier.group ? carrier : carrier.outer);
    return this.#leave(carrier.gapAfterChildren) && !item.isBehindParent;
  }

  #rankInSort(item: CanvasItem, carrier: NodeItem): boolean {
    const sort = carrier.ySort as YSort;
    // Making room for another scene may have taken this one in already.
    if (item.ySort === sort) return true;
    return YSort.membersUnder(item).every((member) => this.#rankAround(sort, sort.insert(member)));
  }

  /** Ranks one member of a y-sort between its neighbours. Where they are too close, ever more of them make way. */
  #rankAround(sort: YSort, index: number): boolean {
    const { members } = sort;
    for (let reach = 0; reach < members.length; reach = reach * 2 + 1) {
      const first = Math.max(index - reach, 0);
      const end = Math.min(index + reach + 1, members.length);
      const start = first > 0 ? members[first - 1].endRank : sort.startRank;
      const share = Math.floor(((members[end]?.startRank ?? sort.endRank) - start) / (end - first + 1));
      let fits = share > 0;
      this.#step = Math.ceil(share / STEPS_A_GAP);
      for (let i = first; i < end && fits; i++) {
        this.#rank = start + (i - first + 1) * share;
        this.#visitMember(members[i], sort);
        fits = this.#rank < members[i].startRank + share;
      }
      if (fits) return true;
    }
    return false;
  }

  #reserve(gap: Gap): void {
    gap.start = this.#rank;
    gap.step = Math.ceil(this.#step / STEPS_A_GAP);
    gap.end = this.#rank += this.#step;
  }

  #enter(gap: Gap): void {
    this.#rank = gap.start;
    this.#step = gap.step;
  }

  /** Returns whether all that was ranked has fitted. */
  #leave(gap: Gap): boolean {
    gap.start = this.#rank;
    return gap.start <= gap.end;
  }

  /** An item that no other carries is drawn straight on its layer, after the whole of any that comes before it. */
  #findRoots(item: NodeItem): void {
    const { children } = item;
    item.scene.isRanked = true;
    if (!item.carrier) {
      item.ySort = undefined;
      this.#visit(item, undefined);
    }
    for (let i = 0; i < children.length; i++) this.#findRoots(children[i]);
    this.#reserve(item.gapAfterRoots);
  }

  /** `outer` is the nearest item above it that has a group. */
  #visit(item: NodeItem, outer: NodeItem | undefined): void {
    const { group } = item;
    const inner = group ? item : outer;
    item.outer = outer;
    this.#put(group, item, outer);
    if (item.sortsByY) {
      this.#visitByY(new YSort(item));
      return;
    }
    const isFlattened = !!group && !(group instanceof RectangleClip);
    if (!isFlattened) this.#visitChildren(item, inner, true);
    this.#put(item.shown, item, inner);
    this.#visitParts(item, inner, false);
    this.#visitChildren(item, inner, isFlattened ? undefined : false);
    this.#reserve(item.gapAfterChildren);
    this.#visitParts(item, inner, true);
  }

  #visitParts({ parts }: NodeItem, outer: NodeItem | undefined, areOverChildren: boolean): void {
    for (let i = 0; i < parts.length; i++) {
      if (!!parts[i].options.isOverChildren !== areOverChildren) continue;
      parts[i].ySort = undefined;
      this.#put(parts[i].shown, parts[i], outer);
    }
  }

  #visitChildren({ children }: NodeItem, outer: NodeItem | undefined, behind: boolean | undefined): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!child.carrier || child.isBehindParent !== (behind ?? child.isBehindParent)) continue;
      child.ySort = undefined;
      this.#visit(child, outer);
    }
  }

  #visitByY(sort: YSort): void {
    sort.startRank = this.#rank;
    for (const member of sort.members) {
      this.#rank += this.#step;
      this.#visitMember(member, sort);
    }
    sort.endRank = this.#rank += this.#step;
  }

  #visitMember(member: CanvasItem, { root }: YSort): void {
    const outer = root.group ? root : root.outer;
    member.startRank = this.#rank;
    if (member.sortsByY || member !== member.owner) this.#put(member.shown, member, outer);
    else this.#visit(member.owner, outer);
    member.endRank = this.#rank;
  }

  /** The numbers are negative, so what the game adds to the view is on top. */
  #put(container: Container | undefined, item: CanvasItem, outer: NodeItem | undefined): void {
    if (!container || container.destroyed) return;
    const host = this.#hostOf(item, outer);
    const zIndex = firstRankOf(item.layerNumber, item.style.z) + this.#rank;
    const holder = host instanceof CanvasLayerView ? host.holderOf(zIndex) : host;
    if (container.parent !== holder) holder.addChild(container);
    container.zIndex = zIndex;
    this.#rank += this.#step;
  }

  /** What is at another depth than its group escapes it, but `clip_contents` still clips it there. */
  #hostOf(item: CanvasItem, outer: NodeItem | undefined): Container {
    const depth = item.style.z;
    if (!outer?.group) return item.host;
    if (outer.style.z === depth) return outer.group;
    if (!outer.scene.properties.flag(outer.data, 'clip_contents')) return this.#hostOf(item, outer.outer);
    outer.clipsByDepth ??= new Map();
    const clip = outer.clipsByDepth.get(depth) ?? new RectangleClip(outer);
    outer.clipsByDepth.set(depth, clip);
    this.#put(clip, item, outer.outer);
    return clip;
  }
}
