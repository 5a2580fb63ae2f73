import { isVisibleInTree } from '../../behaviours/canvas-item.ts';
import { reacting } from '../../behaviours/control.ts';
import { ANCHORS, type ControlClass, type ControlRect, deferLayout } from '../../behaviours/control-rect.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import { Widget } from '../widget.ts';

export const [SIZE_FILL, SIZE_EXPAND, SIZE_SHRINK_CENTER, SIZE_SHRINK_END] = [1, 2, 4, 8];
export const SIZE_FLAGS: readonly string[] = ['size_flags_horizontal', 'size_flags_vertical'];
export const SEPARATIONS: readonly string[] = ['h_separation', 'v_separation'];
/** What the default theme puts between children, for an asset that was converted without themes. */
export const DEFAULT_SEPARATION = 4;

const UNSCALED = [1, 1];
const scale = /* @__PURE__ */ new Float64Array(2);

export function expands(child: ControlRect, axis: number): boolean {
  return (child.number(SIZE_FLAGS[axis]) & SIZE_EXPAND) !== 0;
}

export function stretchRatio(child: ControlRect): number {
  return Math.fround(child.number('size_flags_stretch_ratio', 1));
}

/** A control that places its children. It does so with the deferred calls, and only after something has changed. */
export abstract class Container extends Widget {
  /** The room that `fit` gives a child: x, y, width and height. */
  protected readonly cell: Float64Array = new Float64Array(4);
  isQueued = false;
  #shown: readonly ControlRect[] | undefined;

  /** Fills `out`, which starts as zeros, with the least size that holds the children. */
  abstract measure(out: Float64Array): void;

  protected abstract arrange(children: readonly ControlRect[]): void;

  /** The children that take up room. */
  protected get shown(): readonly ControlRect[] {
    this.#shown ??= this.rect.children.filter((child) => child.number('visible', 1) && !child.number('top_level'));
    return this.#shown;
  }

  invalidate(): void {
    this.forgetChildren();
    this.rect.updateMinimumSize();
    this.queueSort();
  }

  forgetChildren(): void {
    this.#shown = undefined;
  }

  queueSort(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    deferLayout(this.node, this.#sort);
  }

  /** The largest minimum size among the children along an axis. */
  protected largest(axis: number): number {
    let largest = 0;
    for (const child of this.shown) largest = Math.max(largest, child.minimum[axis]);
    return largest;
  }

  /** Puts a child in `cell`, which it fills or shrinks within as its size flags say. It loses any turn or scale. */
  protected fit(child: ControlRect): void {
    const { cell } = this;
    const { node, minimum } = child;
    for (let axis = 0; axis < 2; axis++) {
      const flags = child.number(SIZE_FLAGS[axis]);
      if (flags & SIZE_FILL) continue;
      const spare = Math.fround(cell[axis + 2] - minimum[axis]);
      cell[axis] += flags & SIZE_SHRINK_END ? spare : flags & SIZE_SHRINK_CENTER ? Math.floor(spare / 2) : 0;
      cell[axis + 2] = minimum[axis];
    }
    for (const anchor of ANCHORS) child.store(anchor, 0);
    child.setRect(cell[0], cell[1], cell[2], cell[3]);
    child.store('rotation', 0);
    child.properties.vector(scale, node.data, 'scale', 1);
    if (scale[0] !== 1 || scale[1] !== 1) node.setStored('scale', UNSCALED);
  }

  protected setCell(axis: number, start: number, length: number): void {
    this.cell[axis] = start;
    this.cell[axis + 2] = length;
  }

  readonly #sort = (): void => {
    const { node } = this;
    if (!node.isFreed) {
      node.emitSignal('pre_sort_children');
      if (isVisibleInTree(node)) this.arrange(this.shown);
      node.emitSignal('sort_children');
    }
    // What the arranging itself brings about is not a reason to arrange again.
    this.isQueued = false;
  };
}

/** `settings` are the class's own properties that its layout depends on. */
export function containerClass<Kind extends Container>(
  name: string,
  Kind: new (node: SceneNode) => Kind,
  settings: readonly string[] = [],
): ControlClass<Kind> {
  return {
    name,
    signals: ['pre_sort_children', 'sort_children'],
    create(node) {
      const container = new Kind(node);
      node.on('visibility_changed', () => isVisibleInTree(node) && container.queueSort());
      return container;
    },
    properties: reacting<Kind>(settings, (container) => container.invalidate()),
    methods: { queue_sort: (container) => container.queueSort() },
    minimumSize: (container, out) => container.measure(out),
    resized: (container) => container.queueSort(),
    themeChanged: (container) => container.invalidate(),
    childChanged: (container) => container.invalidate(),
    serialize(container, archive) {
      container.isQueued = archive.value('isQueued', container.isQueued);
    },
    restored(container) {
      // Restoring drops the deferred calls, so a sort that the snapshot was waiting for is asked for again.
      const wasQueued = container.isQueued;
      container.isQueued = false;
      container.forgetChildren();
      if (wasQueued) container.queueSort();
    },
  };
}
