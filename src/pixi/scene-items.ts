import type { SceneInstance, StructureObserver } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { Properties } from '../nodes/properties.ts';
import { type Transforms, transformsOf } from '../nodes/transforms.ts';
import type { Canvas } from './canvas.ts';
import { type Change, Changes, ORDER } from './changes.ts';
import { type Media, mediaOf } from './media.ts';
import { NodeItem } from './node-item.ts';
import type { Painter, PainterClass } from './painter.ts';
import { basicPainters } from './painters/index.ts';
import { Skinning } from './painters/skinning.ts';
import { sceneExtras, type ViewExtra } from './view-extra.ts';

function findPainter(node: NodeData, extras: readonly ViewExtra[]): PainterClass | undefined {
  for (const name of node.engineClass?.lineage ?? [node.type]) {
    const extra = extras.findLast(({ painters }) => painters && Object.hasOwn(painters, name));
    if (extra) return extra.painters?.[name];
  }
  return undefined;
}

/** The items of one scene in a view, and what their painters share. It follows what is spawned and freed in the scene. */
export class SceneItems implements StructureObserver {
  readonly canvas: Canvas;
  readonly instance: SceneInstance;
  readonly properties: Properties;
  readonly transforms: Transforms;
  readonly media: Media;
  readonly skinning: Skinning = new Skinning();
  readonly root: NodeItem;
  /** Whether its items have their places in the order of drawing. */
  isRanked = false;
  /** Its place in the canvas's list. */
  index = 0;
  #extras: readonly ViewExtra[] = [];
  readonly #changes: Changes;
  /** By node index. */
  readonly #itemOf: (NodeItem | undefined)[];
  /** The painters that have something to do before each render. */
  #updated: Painter[] = [];
  /** The nodes that it knows to be freed. */
  #freed: ReadonlySet<NodeData> | undefined;
  /** What the clock of the transforms showed at the last skinning. */
  #skinnedAt = 0;
  #haveItemsChanged = true;

  /** `host` is the item of the node that the scene has been added under. */
  constructor(canvas: Canvas, instance: SceneInstance, host: NodeItem | undefined) {
    const { nodes } = instance.template;
    this.canvas = canvas;
    this.instance = instance;
    this.properties = instance.properties;
    this.transforms = transformsOf(instance);
    this.media = mediaOf(instance.scene.asset);
    this.#changes = new Changes(instance);
    this.#itemOf = nodes.map(() => undefined);
    this.#freed = instance.freed;
    this.root = this.#itemOf[0] = new NodeItem(this, nodes[0], undefined);
    if (host) this.root.attach(host);
  }

  /** Makes the items of its nodes, and of the scenes that are in it. */
  start(): void {
    const { instance, media } = this;
    instance.observers = [...instance.observers, this];
    if (media.lacksFeatures) void this.#catchUp();
    this.#takeExtras();
    for (const node of instance.template.nodes) if (!instance.isFreed(node)) this.#show(node);
    for (const child of instance.children ?? []) this.mounted(child);
  }

  /** The node's item, which is made when it is first asked for. */
  item(node: NodeData): NodeItem {
    const known = this.#itemOf[node.index];
    if (known) return known;
    const parent = this.item(node.parent as NodeData);
    const item = new NodeItem(this, node, parent);
    const before = parent.children.findLastIndex(({ scene, data }) => scene === this && data.index < node.index);
    this.#itemOf[node.index] = item;
    parent.children.splice(before + 1, 0, item);
    return item;
  }

  mounted(child: SceneInstance): void {
    this.canvas.add(child, this.item(child.host?.data as NodeData));
  }

  unmounted(child: SceneInstance): void {
    this.canvas.detach(child);
  }

  /** Restoring a snapshot may also have brought nodes back. */
  freedChanged(): void {
    const { freed, dispatcher } = this.instance;
    const before = this.#freed;
    this.#freed = freed;
    if (dispatcher.closed) {
      this.destroy();
      return;
    }
    for (const { index } of freed ?? []) {
      this.#itemOf[index]?.destroy();
      this.#itemOf[index] = undefined;
    }
    this.#updated = this.#updated.filter(({ item }) => !item.isDestroyed);
    for (const node of before ?? []) if (!freed?.has(node)) this.#show(node);
    this.#haveItemsChanged = true;
  }

  findChanges(): void {
    this.#changes.report(this);
  }

  notice({ node, effect }: Change): void {
    const item = node < 0 ? undefined : this.#itemOf[node];
    if (node >= 0 && !item) return;
    if (item) item.invalidate(effect);
    else for (let i = 0; i < this.#itemOf.length; i++) this.#itemOf[i]?.invalidate(effect);
    if (effect & ORDER) this.canvas.order.invalidate(this.root);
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

  /** The scenes that are in it go too. */
  destroy(): void {
    const { instance } = this;
    if (!this.canvas.remove(this)) return;
    instance.observers = instance.observers.filter((observer) => observer !== this);
    this.#updated = [];
    this.root.destroy();
  }

  #takeExtras(): void {
    const { canvas, media } = this;
    this.#extras = [basicPainters, ...media.features, ...canvas.options.use];
    for (const { plugins = [] } of this.#extras) for (const plugin of plugins) canvas.plugin(plugin);
  }

  /** An asset that has not been through `loadMedia` is shown without its features, until those have arrived. */
  async #catchUp(): Promise<void> {
    const { instance, canvas, media } = this;
    await media.loadFeatures().catch((error) => instance.template.warn(`A feature could not be loaded. ${error}`));
    if (this.root.isDestroyed) return;
    instance.scene.use(...sceneExtras(media.features, canvas.options.camera));
    this.#takeExtras();
    for (const node of instance.template.nodes) if (!instance.isFreed(node)) this.#paint(node);
  }

  #show(node: NodeData): void {
    const custom = this.canvas.options.createView?.(this.instance.node(node));
    if (node.isClass('Skeleton2D')) this.item(node);
    if (custom) this.item(node).replaceWith(custom);
    this.#paint(node);
  }

  #paint(node: NodeData): void {
    const known = this.#itemOf[node.index];
    if (known?.isReplaced || this.#isOffscreen(node)) return;
    if (node.isClass('CanvasGroup')) this.item(node).holder();
    const Painter = findPainter(node, this.#extras);
    if (!Painter || Painter === known?.painter?.constructor) return;
    if (known?.painter) this.#updated = this.#updated.filter((painter) => painter !== known.painter);
    const item = this.item(node);
    item.paintWith(Painter);
    if (item.painter?.update) this.#updated.push(item.painter);
  }

  /** Whether the node is in a viewport that is not shown. */
  #isOffscreen(node: NodeData): boolean {
    const host = this.root.parent;
    const [scene, parent] = node.parent ? [this, node.parent] : [host?.scene, host?.data];
    if (!scene || !parent) return false;
    return parent.isClass('Viewport') ? !scene.#itemOf[parent.index]?.ownViewport : scene.#isOffscreen(parent);
  }
}
