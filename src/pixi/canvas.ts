import type { Container } from 'pixi.js';
import type { SceneInstance } from '../nodes/instance.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Store } from '../nodes/store.ts';
import type { Scene } from '../scene/scene.ts';
import type { CanvasItem } from './canvas-item.ts';
import { COLOR, INHERITED } from './changes.ts';
import { DrawOrder } from './draw-order.ts';
import { mediaOf } from './media.ts';
import type { NodeItem } from './node-item.ts';
import type { Shading } from './render/batch-element.ts';
import type { Drawing } from './render/drawing.ts';
import { SceneItems } from './scene-items.ts';
import { Screen } from './screen.ts';
import { Style } from './style.ts';
import { sceneExtras, type ViewExtra } from './view-extra.ts';
import { GameWindow } from './window/game-window.ts';

/** What a feature does for a view as a whole, as lighting does. */
export interface CanvasPlugin {
  /**
   * Is asked about a drawing whenever its item has been painted or restyled, and after `canvas.reshade()`. The first
   * plugin to give an answer decides. With none, the drawing shares the draw calls of Pixi's sprites.
   */
  shade?(drawing: Drawing): Shading | undefined;
  /** Runs before each render, before the scenes' changes are looked for. */
  prepare?(): void;
  /** Runs before each render, after the painters' updates. */
  update?(): void;
  destroy?(): void;
}

export type CanvasPluginClass<Plugin extends CanvasPlugin = CanvasPlugin> = new (canvas: Canvas) => Plugin;

export interface CanvasOptions {
  readonly use: readonly ViewExtra[];
  readonly camera?: boolean;
  readonly clearColor?: boolean;
  readonly createView?: (node: SceneNode) => Container | undefined;
}

const NONE: readonly never[] = [];
const DEFAULT_REPEAT = 'rendering/textures/canvas_textures/default_texture_repeat';

/** Keeps the containers of one view in step with its scenes. */
export class Canvas {
  readonly view: Container;
  readonly options: CanvasOptions;
  readonly order: DrawOrder = new DrawOrder();
  readonly screen: Screen = new Screen();
  /** What the nodes at the top inherit. */
  readonly style: Style = new Style();
  readonly root: SceneItems;
  window: GameWindow | undefined;
  /** Whether controls are drawn at whole pixels, as they are unless the project says otherwise. */
  readonly snapsControls: boolean;
  /** The seconds that the view has been advanced by. */
  time = 0;
  /** Whether anything needs `screen`. Most characters do not, and go without the cost of measuring it. */
  usesScreen = false;
  /** Whether all that was asked of it has been passed on to Pixi. */
  isReady = false;
  readonly #store: Store;
  /** The revision of the outermost scene's store at the last sync. */
  #revision = -0.5;
  #plugins: readonly CanvasPlugin[] = NONE;
  /** In no order. */
  readonly #scenes: SceneItems[] = [];
  /** The scenes that have been taken out of the tree since the last sync. One that comes back keeps its containers. */
  #detached: Set<SceneItems> | undefined;
  /** The items that have changes pending. The array is reused, so it may be longer than the count. */
  readonly #queue: (CanvasItem | undefined)[] = [];
  #queueCount = 0;

  constructor(view: Container, scene: Scene, options: CanvasOptions) {
    this.view = view;
    this.options = options;
    this.#store = scene.instance.store;
    this.snapsControls = scene.asset.settings.get('gui/common/snap_controls_to_pixels') !== false;
    this.style.sampleAs(scene.asset.textureFilter, Number(scene.asset.settings.get(DEFAULT_REPEAT) ?? 0));
    this.usesScreen = !!options.camera;
    this.window = options.camera ? view.addChild(new GameWindow(this, scene.instance)) : undefined;
    this.root = new SceneItems(this, scene.instance, undefined);
    this.#start(this.root);
  }

  /** This canvas's items for a scene of its tree. */
  itemsOf({ observers }: SceneInstance): SceneItems | undefined {
    return observers.find((other): other is SceneItems => other instanceof SceneItems && other.canvas === this);
  }

  /** Shows a scene that has been added under the host's node. */
  add(instance: SceneInstance, host: NodeItem): void {
    const known = this.itemsOf(instance);
    if (known && this.#detached?.delete(known)) known.root.attach(host);
    if (known) return;
    instance.use(sceneExtras(mediaOf(instance.scene.asset).features, this.options.camera));
    if (!instance.dispatcher.closed) this.#start(new SceneItems(this, instance, host));
  }

  detach(instance: SceneInstance): void {
    const items = this.itemsOf(instance);
    if (!items) return;
    this.#detached = (this.#detached ?? new Set()).add(items);
    this.isReady = false;
    items.root.detach();
    this.forEachItem((item) => {
      item.ySort?.remove(item);
      item.scene.isRanked = false;
    }, items.root);
  }

  /** Returns whether it still had the scene. */
  remove(items: SceneItems): boolean {
    const scenes = this.#scenes;
    if (scenes[items.index] !== items) return false;
    const last = scenes.pop() as SceneItems;
    if (last !== items) scenes[items.index] = last;
    last.index = items.index;
    this.#detached?.delete(items);
    return true;
  }

  /** The view's one plugin of that class, which is made when it is first asked for. */
  plugin<Plugin extends CanvasPlugin>(Class: CanvasPluginClass<Plugin>): Plugin {
    const known = this.#plugins.find((plugin): plugin is Plugin => plugin instanceof Class);
    if (known) return known;
    const plugin = new Class(this);
    this.#plugins = [...this.#plugins, plugin];
    this.usesScreen = true;
    if (plugin.shade) this.reshade();
    return plugin;
  }

  /** Calls a function for every item, parts included, in tree order. */
  forEachItem(visit: (item: CanvasItem) => void, from = this.root.root): void {
    visit(from);
    for (let i = 0; i < from.parts.length; i++) visit(from.parts[i]);
    for (let i = 0; i < from.children.length; i++) this.forEachItem(visit, from.children[i]);
  }

  /** Has the plugins asked about every drawing again. */
  reshade(): void {
    this.forEachItem((item) => item.invalidate(COLOR));
  }

  shade(drawing: Drawing): Shading | undefined {
    for (let i = 0; i < this.#plugins.length; i++) {
      const shading = this.#plugins[i].shade?.(drawing);
      if (shading) return shading;
    }
    return undefined;
  }

  enqueue(item: CanvasItem): void {
    this.#queue[this.#queueCount++] = item;
    this.isReady = false;
  }

  /** Passes on what has changed in the scenes. Before a render, the painters and plugins are updated too. */
  sync(willRender: boolean): void {
    // A crowd has many views, so one with nothing to do looks at as little as it can.
    if (this.isReady && !this.usesScreen && this.#revision === this.#store.revision) return;
    const scenes = this.#scenes;
    this.#revision = this.#store.revision;
    for (let i = 0; willRender && i < this.#plugins.length; i++) this.#plugins[i].prepare?.();
    if (this.#detached) for (const items of this.#detached) items.destroy();
    this.#detached = undefined;
    for (let i = 0; i < scenes.length; i++) scenes[i].findChanges();
    this.#flush();
    this.window?.refresh();
    if (willRender) {
      for (let i = 0; i < scenes.length; i++) scenes[i].updatePainters();
      this.#flush();
    }
    this.isReady = scenes.length === 1 && this.#queueCount === 0;
    for (let i = 0; i < scenes.length; i++) scenes[i].skin(willRender);
    if (willRender) {
      for (let i = 0; i < this.#plugins.length; i++) this.#plugins[i].update?.();
      this.#flush();
    }
    if (this.order.isDue && scenes.length > 0) this.order.arrange(this.root.root);
  }

  destroy(): void {
    for (const items of [this.root, ...(this.#detached ?? NONE)]) items.destroy();
    for (const plugin of this.#plugins) plugin.destroy?.();
    this.#plugins = NONE;
    this.window?.destroy();
    this.window = undefined;
  }

  #start(items: SceneItems): void {
    items.index = this.#scenes.push(items) - 1;
    items.start();
  }

  /** What a painter asks for while this runs is done at the next call, so a repaint cannot go on for ever. */
  #flush(): void {
    const count = this.#queueCount;
    if (count === 0) return;
    const queue = this.#queue;
    for (let i = 0; i < count; i++) {
      const item = queue[i] as CanvasItem;
      if (item.pending === 0 || item.isDestroyed) continue;
      let first = item;
      for (let above = item.parent; above; above = above.parent) if (above.pending & INHERITED) first = above;
      first.refresh(0);
    }
    queue.copyWithin(0, count, this.#queueCount).fill(undefined, this.#queueCount - count, this.#queueCount);
    this.#queueCount -= count;
  }
}
