import type { SceneInstance, StructureObserver } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { type Properties, propertiesOf } from '../nodes/properties.ts';
import type { Store } from '../nodes/store.ts';
import { type Transforms, transformsOf } from '../nodes/transforms.ts';
import type { Canvas } from './canvas.ts';
import { type Change, Changes, ORDER } from './changes.ts';
import { type Media, mediaOf } from './media.ts';
import { NodeItem } from './node-item.ts';
import type { Painter, PainterClass } from './painter.ts';
import { basicPainters } from './painters/index.ts';
import { Skeleton } from './skinning/skeleton.ts';
import { sceneExtras, type ViewExtra } from './view-extra.ts';

const NONE: readonly never[] = [];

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
  readonly root: NodeItem;
  /** Whether its items have their places in the order of drawing. */
  isRanked = false;
  /** Whether a polygon may have been painted, hidden, or moved against its skeleton. */
  haveItemsChanged = true;
  /** Its place in the canvas's list. */
  index = 0;
  #extras: readonly ViewExtra[] = [];
  readonly #changes: Changes;
  /** By node index. */
  readonly #itemOf: (NodeItem | undefined)[];
  /** The painters that have something to do before each render. */
  #updated: readonly Painter[] = NONE;
  /** The nodes that it knows to be freed. */
  #freed: ReadonlySet<NodeData> | undefined;
  /** The first of a chain. */
  #skeletons: Skeleton | undefined;
  readonly #store: Store;
  /** The store's revision when changes were last looked for, and whether the skeletons have yet to follow that. */
  #revision = -0.5;
  #mayBonesHaveMoved = false;

  /** `host` is the item of the node that the scene has been added under. */
  constructor(canvas: Canvas, instance: SceneInstance, host: NodeItem | undefined) {
    const { nodes } = instance.template;
    this.canvas = canvas;
    this.instance = instance;
    this.properties = propertiesOf(instance);
    this.#store = instance.store;
    this.transforms = transformsOf(instance);
    this.transforms.refresh();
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
    this.#changes.watch(node.index);
    return item;
  }

  /** It too is made when it is first asked for. */
  skeleton(node: NodeData): Skeleton {
    for (let known = this.#skeletons; known; known = known.next) if (known.node === node) return known;
    this.#skeletons = new Skeleton(node, this, this.#skeletons);
    return this.#skeletons;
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
    this.haveItemsChanged = true;
    this.canvas.isReady = false;
  }

  findChanges(): void {
    if (this.#revision === this.#store.revision) return;
    this.#revision = this.#store.revision;
    this.#mayBonesHaveMoved = true;
    this.#changes.report(this);
  }

  shows(node: number): boolean {
    return this.#itemOf[node] !== undefined;
  }

  notice({ node, effect }: Change): void {
    const item = node < 0 ? undefined : this.#itemOf[node];
    if (node >= 0 && !item) return;
    if (item) item.invalidate(effect);
    else for (let i = 0; i < this.#itemOf.length; i++) this.#itemOf[i]?.invalidate(effect);
    if (effect & ORDER) this.canvas.order.invalidate(this.root);
  }

  updatePainters(): void {
    for (let i = 0; i < this.#updated.length; i++) {
      const painter = this.#updated[i];
      if (painter.item.style.visible) painter.update?.();
    }
  }

  skin(willRender: boolean): void {
    const { haveItemsChanged } = this;
    const mayHaveMoved = haveItemsChanged || this.#mayBonesHaveMoved;
    this.haveItemsChanged = this.#mayBonesHaveMoved = false;
    for (let skeleton = this.#skeletons; skeleton; skeleton = skeleton.next) {
      // Pixi remembers a container's bounds until this count changes.
      if (mayHaveMoved && skeleton.follow(this.#store, haveItemsChanged)) this.canvas.view._didViewChangeTick++;
      if (skeleton.show(willRender)) this.canvas.isReady = false;
    }
  }

  /** The scenes that are in it go too. */
  destroy(): void {
    const { instance } = this;
    if (!this.canvas.remove(this)) return;
    instance.observers = instance.observers.filter((observer) => observer !== this);
    this.#updated = NONE;
    this.#skeletons = undefined;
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
    if (!item.painter?.update) return;
    if (this.#updated === NONE) this.#updated = [];
    (this.#updated as Painter[]).push(item.painter);
    this.canvas.usesScreen = true;
  }

  /** Whether the node is in a viewport that is not shown. */
  #isOffscreen(node: NodeData): boolean {
    const host = this.root.parent;
    const [scene, parent] = node.parent ? [this, node.parent] : [host?.scene, host?.data];
    if (!scene || !parent) return false;
    return parent.isClass('Viewport') ? !scene.#itemOf[parent.index]?.ownViewport : scene.#isOffscreen(parent);
  }
}
