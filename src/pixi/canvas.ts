import type { Container } from 'pixi.js';
import type { NodeData } from '../nodes/node-data.ts';
import { Properties } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { carriesChildren, isCanvasItem, type Transforms, transformsOf } from '../nodes/transforms.ts';
import type { Scene } from '../scene/scene.ts';
import { type Change, Changes, ORDER, SHAPE, STYLE } from './changes.ts';
import { DrawOrder } from './draw-order.ts';
import { Item, isDrawn } from './item.ts';
import { type Media, mediaOf } from './media.ts';
import type { Studio } from './painters/painter.ts';
import { Skinning } from './painters/skinning.ts';
import { Style } from './style.ts';

function isOffscreen(node: NodeData | undefined): boolean {
  return !!node && (node.isClass('Viewport') || isOffscreen(node.parent));
}

function insertInTreeOrder(items: Item[], item: Item): void {
  items.splice(items.findLastIndex((other) => other.node.index < item.node.index) + 1, 0, item);
}

/** Keeps the containers of one view in step with its scene. */
export class Canvas implements Studio {
  readonly properties: Properties;
  readonly transforms: Transforms;
  readonly media: Media;
  readonly skinning: Skinning = new Skinning();
  readonly #style: Style;
  readonly #changes: Changes;
  readonly #order: DrawOrder;
  /** In tree order, and by node index. */
  readonly #items: Item[] = [];
  readonly #itemOf: (Item | undefined)[];
  /** The index of each item's node. */
  readonly #nodes: number[] = [];
  #pending = 0;
  #syncedAt = 0;

  constructor(view: Container, { instance, asset }: Scene, createView?: (node: SceneNode) => Container | undefined) {
    const { nodes } = instance.template;
    this.properties = new Properties(instance.store);
    this.transforms = transformsOf(instance);
    this.media = mediaOf(asset);
    this.#style = Style.ofCanvas(asset.textureFilter);
    this.#changes = new Changes(instance);
    this.#order = new DrawOrder(view, this.properties, this.transforms, nodes.length);
    this.#itemOf = nodes.map(() => undefined);
    for (const node of nodes) {
      const custom = createView?.(instance.node(node));
      if (custom || (isDrawn(node) && !isOffscreen(node))) this.containerOf(node, custom);
      if (node.isClass('Skeleton2D')) this.#item(node);
    }
  }

  containerOf(node: NodeData, custom?: Container): Container {
    const item = this.#item(node);
    if (item.container && !item.container.destroyed) return item.container;
    this.#pending |= STYLE | ORDER;
    return item.show(custom);
  }

  notice({ node, effect }: Change): void {
    const items = this.#items;
    const own = effect & (STYLE | SHAPE);
    const item = node < 0 ? undefined : this.#itemOf[node];
    if (item) item.pending |= own;
    if (node < 0) for (let i = 0; i < items.length; i++) items[i].pending |= own;
    if (item || node < 0) this.#pending |= effect;
  }

  sync(): void {
    const { transforms } = this;
    const items = this.#items;
    transforms.refresh();
    this.#changes.report(this);
    const since = this.#syncedAt;
    const pending = this.#pending;
    const hasChanged = pending !== 0 || transforms.anyMovedLocally(this.#nodes, since);
    this.#syncedAt = transforms.clock;
    this.#pending = 0;
    if (hasChanged) for (let i = 0; i < items.length; i++) items[i].update(this.#style);
    if (hasChanged || since !== transforms.clock) this.skinning.update(transforms, since, hasChanged);
    if (pending & ORDER || (hasChanged && this.#order.sortsByY)) this.#order.arrange(items);
  }

  destroy(): void {
    for (const item of this.#items.splice(0)) item.destroy();
  }

  #item(node: NodeData): Item {
    const known = this.#itemOf[node.index];
    if (known) return known;
    const parent =
      isCanvasItem(node) && node.parent && carriesChildren(node.parent) ? this.#item(node.parent) : undefined;
    const item = new Item(this, node, parent);
    this.#itemOf[node.index] = item;
    this.#nodes.push(node.index);
    insertInTreeOrder(this.#items, item);
    if (parent) insertInTreeOrder(parent.children, item);
    return item;
  }
}
