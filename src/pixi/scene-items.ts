import type { SceneInstance } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { Properties } from '../nodes/properties.ts';
import { type Transforms, transformsOf } from '../nodes/transforms.ts';
import type { Scene } from '../scene/scene.ts';
import type { Canvas } from './canvas.ts';
import { type Change, Changes, ORDER, PLACE } from './changes.ts';
import { type Media, mediaOf } from './media.ts';
import { NodeItem } from './node-item.ts';
import type { Painter, PainterClass } from './painter.ts';
import { basicPainters } from './painters/index.ts';
import { Skinning } from './painters/skinning.ts';
import type { ViewExtra } from './view-extra.ts';

function isOffscreen(node: NodeData | undefined): boolean {
  return !!node && (node.isClass('Viewport') || isOffscreen(node.parent));
}

function findPainter(node: NodeData, extras: readonly ViewExtra[]): PainterClass | undefined {
  for (const name of node.engineClass?.lineage ?? [node.type]) {
    const extra = extras.findLast(({ painters }) => painters && Object.hasOwn(painters, name));
    if (extra) return extra.painters?.[name];
  }
  return undefined;
}

/** The items of one scene in a view, and what their painters share. */
export class SceneItems {
  readonly canvas: Canvas;
  readonly instance: SceneInstance;
  readonly properties: Properties;
  readonly transforms: Transforms;
  readonly media: Media;
  readonly skinning: Skinning = new Skinning();
  readonly root: NodeItem;
  readonly #changes: Changes;
  readonly #items: NodeItem[] = [];
  /** By node index. */
  readonly #itemOf: (NodeItem | undefined)[];
  /** The painters that have something to do before each render. */
  readonly #updated: Painter[] = [];
  // What the clock of the transforms showed when changes were last looked for, and at the last skinning.
  #seenAt = 0;
  #skinnedAt = 0;
  #haveItemsChanged = true;

  constructor(canvas: Canvas, { instance, asset }: Scene) {
    const { nodes } = instance.template;
    this.canvas = canvas;
    this.instance = instance;
    this.properties = new Properties(instance.store);
    this.transforms = transformsOf(instance);
    this.media = mediaOf(asset);
    this.#changes = new Changes(instance);
    this.#itemOf = nodes.map(() => undefined);
    this.root = this.item(nodes[0]);
    const extras = [basicPainters, ...this.media.features, ...canvas.options.use];
    for (const { plugins = [] } of extras) for (const plugin of plugins) canvas.plugin(plugin);
    for (const node of nodes) this.#show(node, extras);
  }

  /** The node's item, which is made when it is first asked for. */
  item(node: NodeData): NodeItem {
    const known = this.#itemOf[node.index];
    if (known) return known;
    const parent = node.parent && this.item(node.parent);
    const item = new NodeItem(this, node, parent);
    this.#itemOf[node.index] = item;
    this.#items.push(item);
    parent?.children.splice(parent.children.findLastIndex(({ data }) => data.index < node.index) + 1, 0, item);
    return item;
  }

  findChanges(): void {
    const { transforms } = this;
    const items = this.#items;
    transforms.refresh();
    this.#changes.report(this);
    if (transforms.clock === this.#seenAt) return;
    for (let i = 0; i < items.length; i++) {
      if (!transforms.movedLocally(items[i].data.index, this.#seenAt)) continue;
      items[i].invalidate(PLACE);
      this.#haveItemsChanged = true;
    }
    this.#seenAt = transforms.clock;
  }

  notice({ node, effect }: Change): void {
    const item = node < 0 ? undefined : this.#itemOf[node];
    if (node >= 0 && !item) return;
    if (item) item.invalidate(effect);
    else for (let i = 0; i < this.#items.length; i++) this.#items[i].invalidate(effect);
    if (effect & ORDER) this.canvas.order.invalidate();
    this.#haveItemsChanged = true;
  }

  updatePainters(): void {
    for (let i = 0; i < this.#updated.length; i++) {
      const painter = this.#updated[i];
      if (painter.item.style.visible) painter.update?.();
    }
  }

  skin(): void {
    const { transforms } = this;
    if (this.#haveItemsChanged || this.#skinnedAt !== transforms.clock)
      this.skinning.update(transforms, this.#skinnedAt, this.#haveItemsChanged);
    this.#skinnedAt = transforms.clock;
    this.#haveItemsChanged = false;
  }

  destroy(): void {
    for (const item of this.#items.splice(0)) item.destroy();
  }

  #show(node: NodeData, extras: readonly ViewExtra[]): void {
    const custom = this.canvas.options.createView?.(this.instance.node(node));
    if (node.isClass('Skeleton2D')) this.item(node);
    if (custom) this.item(node).addView(custom);
    if (custom || isOffscreen(node)) return;
    if (node.isClass('CanvasGroup')) this.item(node).holder();
    const Painter = findPainter(node, extras);
    if (!Painter) return;
    const item = this.item(node);
    item.paintWith(Painter);
    if (item.painter?.update) this.#updated.push(item.painter);
  }
}
