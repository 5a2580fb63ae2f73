/**
 * The local and global transforms of a scene's 2D nodes, where global means relative to whatever holds the outermost scene.
 * They lie in one flat array, and a node's matrices are computed again only when it or an ancestor has moved.
 */

import { memoize } from '../base/memoize.ts';
import {
  compose,
  copy,
  decompose,
  invert,
  multiply,
  type Placement,
  ROTATION,
  SCALE_X,
  SKEW,
  X,
} from '../values/matrix.ts';
import { isNumbers, type ObjectData } from '../values/value.ts';
import type { SceneInstance } from './instance.ts';
import { BOXED, type Slot } from './layout.ts';
import { NodeData } from './node-data.ts';
import { SlotList } from './properties.ts';
import { type Store, WRITTEN } from './store.ts';
import type { SceneTemplate } from './template.ts';

// The array has three parts, so that a frame in which only bones move touches little of it. First, when each node last
// moved within its parent. Then each node's record: its placement, and these.
const PIVOT = 6;
const PIVOT_SHIFT = 8;
const TOP_LEVEL = 10;
const LOCAL = 11;
const RECORD = 17;
// Last, each node's global transform, followed by when that last changed and when it was last checked. One
// more of those is for the node that the scene has been added under.
const CHANGED = 6;
const CHECKED = 7;
const GLOBAL = 8;

interface TransformProperty {
  readonly name: string;
  readonly lane: number;
  readonly neutral: readonly number[];
}

const PLACEMENT_PARTS: readonly TransformProperty[] = [
  { name: 'position', lane: X, neutral: [0, 0] },
  { name: 'rotation', lane: ROTATION, neutral: [0] },
  { name: 'scale', lane: SCALE_X, neutral: [1, 1] },
  { name: 'skew', lane: SKEW, neutral: [0] },
];

/** A control's class keeps `pivot_shift` at its `pivot_offset_ratio` of its size. */
const PIVOT_PARTS: readonly TransformProperty[] = [
  { name: 'pivot_offset', lane: PIVOT, neutral: [0, 0] },
  { name: 'pivot_shift', lane: PIVOT_SHIFT, neutral: [0, 0] },
];

export function isCanvasItem(object: ObjectData): boolean {
  return object instanceof NodeData && object.lineage.includes('CanvasItem');
}

/** Whether 2D children move with it. Any other class in between breaks the chain. */
export function carriesChildren(object: ObjectData): boolean {
  return isCanvasItem(object) || object.isClass('CanvasLayer');
}

function partsOf(node: ObjectData): readonly TransformProperty[] {
  if (node.isClass('CanvasLayer')) return PLACEMENT_PARTS.map((part, i) => (i ? part : { ...part, name: 'offset' }));
  if (!isCanvasItem(node)) return [];
  const pivot = node.isClass('Control') ? PIVOT_PARTS : [];
  return [...PLACEMENT_PARTS, ...pivot, { name: 'top_level', lane: TOP_LEVEL, neutral: [0] }];
}

/** The part of its node's transform that a slot holds, if any. */
export function transformPartOf({ owner, name, size }: Slot): TransformProperty | undefined {
  return partsOf(owner).find((part) => part.name === name && part.neutral.length === size);
}

function composeLocal(numbers: Float64Array, record: number): void {
  const local = record + LOCAL;
  const x = numbers[record + PIVOT] + numbers[record + PIVOT_SHIFT];
  const y = numbers[record + PIVOT + 1] + numbers[record + PIVOT_SHIFT + 1];
  compose(numbers, local, numbers, record);
  if (x === 0 && y === 0) return;
  numbers[local + 4] += x - numbers[local] * x - numbers[local + 2] * y;
  numbers[local + 5] += y - numbers[local + 1] * x - numbers[local + 3] * y;
}

/** What every copy of an asset shares. */
class Plan {
  readonly initial: Float64Array;
  readonly count: number;
  /** By node, the index of the node that carries it, or -1. */
  readonly parents: Int32Array;
  readonly inputs = new SlotList((slot) => {
    const { id, owner, offset, size } = slot;
    const part = transformPartOf(slot);
    const node = (owner as NodeData).index;
    return part && { id, offset, last: size - 1, node, first: this.count + node * RECORD + part.lane };
  });

  constructor({ nodes }: SceneTemplate) {
    this.count = nodes.length;
    this.initial = new Float64Array(nodes.length * (1 + RECORD + GLOBAL) + GLOBAL).fill(1, 0, nodes.length);
    this.parents = Int32Array.from(nodes, (node) =>
      isCanvasItem(node) && node.parent && carriesChildren(node.parent) ? node.parent.index : -1,
    );
    for (const node of nodes) {
      const record = this.count + node.index * RECORD;
      this.initial.fill(1, record + SCALE_X, record + SKEW);
      for (const { name, lane, neutral } of partsOf(node)) {
        const value = [node.get(name)].flat().map((item) => (item === true ? 1 : item));
        if (isNumbers(value) && value.length === neutral.length) this.initial.set(value, record + lane);
      }
      composeLocal(this.initial, record);
    }
  }
}

const planOf = /* @__PURE__ */ memoize((template: SceneTemplate) => new Plan(template));
const IDENTITY = /* @__PURE__ */ Float64Array.of(1, 0, 0, 1, 0, 0);
const movedNodes: number[] = [];
const matrix = /* @__PURE__ */ new Float64Array(12);
const placement = /* @__PURE__ */ new Float64Array(6);

export class Transforms {
  /** `local` and `global` give offsets into this. */
  readonly numbers: Float64Array;
  /** Goes up whenever something moves. */
  clock = 1;
  readonly #store: Store;
  readonly #plan: Plan;
  readonly #instance: SceneInstance;
  #revision = -0.5;
  /** The offset of the host's transform, or -1 while no node has ever carried the scene. */
  #outer = -1;

  constructor(instance: SceneInstance) {
    const { store, template } = instance;
    this.#instance = instance;
    this.#store = store;
    this.#plan = planOf(template);
    this.numbers = this.#plan.initial.slice();
  }

  /** Takes in what mixers and the game have written. */
  refresh(): void {
    if (this.#instance.host !== undefined || this.#outer >= 0) this.#followHost();
    if (this.#revision === this.#store.revision) return;
    this.#revision = this.#store.revision;
    const inputs = this.#plan.inputs.of(this.#store);
    const { numbers: values, flags } = this.#store;
    const { numbers } = this;
    const now = this.clock + 1;
    let movedCount = 0;
    for (let i = 0; i < inputs.length; i++) {
      const { id, offset, last, node, first } = inputs[i];
      const x = values[offset];
      const y = values[offset + last];
      if ((numbers[first] === x && numbers[first + last] === y) || flags[id] & BOXED) continue;
      numbers[first] = x;
      numbers[first + last] = y;
      if (numbers[node] !== now) movedNodes[movedCount++] = node;
      numbers[node] = now;
    }
    // With the trigonometry in a loop of its own, the processor fetches the records above side by side.
    for (let i = 0; i < movedCount; i++) composeLocal(numbers, this.#record(movedNodes[i]));
    if (movedCount > 0) this.clock = now;
  }

  local(node: number): number {
    return this.#record(node) + LOCAL;
  }

  global(node: number): number {
    const { numbers } = this;
    const at = this.#plan.count * (1 + RECORD) + node * GLOBAL;
    if (numbers[at + CHECKED] === this.clock) return at;
    const parent = this.#parentGlobal(node);
    const changed = Math.max(numbers[node], parent < 0 ? 0 : numbers[parent + CHANGED]);
    numbers[at + CHECKED] = this.clock;
    if (changed === numbers[at + CHANGED]) return at;
    numbers[at + CHANGED] = changed;
    if (parent < 0) copy(numbers, at, numbers, this.local(node));
    else multiply(numbers, at, numbers, parent, numbers, this.local(node));
    return at;
  }

  /** Whether the node has moved within its parent since the clock showed `time`. */
  movedLocally(node: number, time: number): boolean {
    return this.numbers[node] > time;
  }

  movedGlobally(node: number, time: number): boolean {
    return this.numbers[this.global(node) + CHANGED] > time;
  }

  getLocal(out: Placement, node: NodeData): Placement {
    copy(out, 0, this.numbers, this.#record(node.index));
    return out;
  }

  getGlobal(out: Placement, node: NodeData): Placement {
    decompose(out, this.numbers, this.global(node.index));
    return out;
  }

  /** Writes the node's properties, those that differ. */
  setLocal(node: NodeData, local: Placement): void {
    const { numbers } = this;
    const store = this.#store;
    const record = this.#record(node.index);
    let hasMoved = false;
    for (let i = 0; i < PLACEMENT_PARTS.length; i++) {
      const { name, lane, neutral } = PLACEMENT_PARTS[i];
      const last = lane + neutral.length - 1;
      if (numbers[record + lane] === local[lane] && numbers[record + last] === local[last]) continue;
      const slot = store.slot(node, name, neutral.length > 1 ? neutral : 0);
      if (slot.size !== neutral.length) continue;
      for (let j = lane; j <= last; j++) store.numbers[slot.offset + j - lane] = numbers[record + j] = local[j];
      store.flags[slot.id] = WRITTEN;
      hasMoved = true;
    }
    if (!hasMoved) return;
    if (this.#revision === store.revision++) this.#revision++;
    composeLocal(numbers, record);
    numbers[node.index] = ++this.clock;
  }

  setGlobal(node: NodeData, global: Placement): void {
    this.setLocal(node, this.toLocal(placement, node, global));
  }

  /** The placement within its parent that would put the node at `global`. */
  toLocal(out: Placement, node: NodeData, global: Placement): Placement {
    const parent = this.#parentGlobal(node.index);
    compose(matrix, 0, global, 0);
    if (parent >= 0) {
      invert(matrix, 6, this.numbers, parent);
      multiply(matrix, 0, matrix, 6, matrix, 0);
    }
    decompose(out, matrix, 0);
    return out;
  }

  /** As `setGlobal`, but changes only the lanes of the node's own placement from `first` to `last`. */
  setGlobalPart(node: NodeData, global: Placement, first: number, last: number = first): void {
    this.toLocal(placement, node, global);
    const record = this.#record(node.index);
    for (let lane = 0; lane < 6; lane++) if (lane < first || lane > last) placement[lane] = this.numbers[record + lane];
    this.setLocal(node, placement);
  }

  #parentGlobal(node: number): number {
    const parent = this.#plan.parents[node];
    if (this.numbers[this.#record(node) + TOP_LEVEL]) return -1;
    return parent >= 0 ? this.global(parent) : node === 0 ? this.#outer : -1;
  }

  #followHost(): void {
    const { host, template } = this.#instance;
    const { numbers } = this;
    const isCarried = host !== undefined && carriesChildren(host.data) && isCanvasItem(template.nodes[0]);
    if (!isCarried && this.#outer < 0) return;
    const outer = isCarried ? transformsOf(host.instance) : undefined;
    outer?.refresh();
    const from = outer?.numbers ?? IDENTITY;
    const at = outer && host ? outer.global(host.data.index) : 0;
    let hasMoved = this.#outer < 0;
    this.#outer = numbers.length - GLOBAL;
    for (let lane = 0; lane < 6; lane++) hasMoved ||= numbers[this.#outer + lane] !== from[at + lane];
    if (!hasMoved) return;
    copy(numbers, this.#outer, from, at);
    numbers[this.#outer + CHANGED] = ++this.clock;
  }

  #record(node: number): number {
    return this.#plan.count + node * RECORD;
  }
}

/** Every behaviour and view of a scene shares one. */
export const transformsOf: (instance: SceneInstance) => Transforms = /* @__PURE__ */ memoize(
  (instance) => new Transforms(instance),
);
