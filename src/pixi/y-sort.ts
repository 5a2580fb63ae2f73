import { Matrix } from 'pixi.js';
import { compareInTree } from '../nodes/hierarchy.ts';
import { EPSILON } from '../values/approx.ts';
import type { CanvasItem } from './canvas-item.ts';
import type { NodeItem } from './node-item.ts';

const rootMatrix = new Matrix();
const matrix = new Matrix();

/** Items at the same height stay in tree order, in which a node's parts follow it. */
function compareByY(a: CanvasItem, b: CanvasItem): number {
  const gap = a.sortY - b.sortY;
  if (Math.abs(gap) >= EPSILON * Math.max(Math.abs(a.sortY), 1)) return gap;
  return a.owner === b.owner ? a.partIndex - b.partIndex : compareInTree(a.owner, b.owner);
}

/** A y-sorted node, and all that is sorted with it. */
export class YSort {
  readonly root: NodeItem;
  /** From the top of the screen down. The root is one of them. */
  readonly members: CanvasItem[];
  /** The ranks that its members share. */
  startRank = 0;
  endRank = 0;

  constructor(root: NodeItem) {
    this.root = root;
    this.members = YSort.membersUnder(root);
    for (const member of this.members) this.#measure(member);
    this.members.sort(compareByY);
  }

  /** A y-sorted node is sorted together with its parts and children, and with those of any child that is y-sorted too. */
  static membersUnder(item: CanvasItem, members: CanvasItem[] = []): CanvasItem[] {
    members.push(item);
    if (!item.sortsByY) return members;
    const { parts, children } = item.owner;
    for (let i = 0; i < parts.length; i++) parts[i].partIndex = members.push(parts[i]);
    for (const child of children) if (child.carrier) YSort.membersUnder(child, members);
    return members;
  }

  /** Returns the item's index. */
  insert(item: CanvasItem): number {
    this.#measure(item);
    const index = this.#search(item, compareByY);
    this.members.splice(index, 0, item);
    return index;
  }

  remove(item: CanvasItem): void {
    this.members.splice(this.#search(item, compareRanks), 1);
    item.ySort = undefined;
  }

  /** Takes in that a member has moved. If it has passed one of its neighbours, this returns its new index. */
  move(item: CanvasItem): number | undefined {
    const { members } = this;
    const { sortY } = item;
    this.#measure(item);
    if (item.sortY === sortY) return undefined;
    const index = this.#search(item, compareRanks);
    const isInOrder =
      (index === 0 || compareByY(members[index - 1], item) < 0) &&
      (index === members.length - 1 || compareByY(item, members[index + 1]) < 0);
    if (isInOrder) return undefined;
    members.splice(index, 1);
    return this.insert(item);
  }

  /** Notes where the item's origin lies on the root's y axis. */
  #measure(item: CanvasItem): void {
    const { a, b, c, d, tx, ty } = this.root.globalTransform(rootMatrix);
    item.globalTransform(matrix);
    item.sortY = (a * (matrix.ty - ty) - b * (matrix.tx - tx)) / (a * d - b * c) || 0;
    item.ySort = this;
  }

  /** The index of the first member that does not come before the item. */
  #search(item: CanvasItem, compare: typeof compareByY): number {
    let low = 0;
    for (let high = this.members.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (compare(this.members[middle], item) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function compareRanks(a: CanvasItem, b: CanvasItem): number {
  return a.startRank - b.startRank;
}
