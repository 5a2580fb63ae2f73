import type { Container } from 'pixi.js';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Scene } from '../scene/scene.ts';
import type { CanvasItem } from './canvas-item.ts';
import { COLOR, INHERITED } from './changes.ts';
import { DrawOrder } from './draw-order.ts';
import type { Shading } from './render/batch-element.ts';
import type { Drawing } from './render/drawing.ts';
import { LINEAR, NEAREST } from './render/sampling.ts';
import { SceneItems } from './scene-items.ts';
import { Screen } from './screen.ts';
import { Style } from './style.ts';
import type { ViewExtra } from './view-extra.ts';

/** What a feature does for a view as a whole, as lighting does. */
export interface CanvasPlugin {
  /**
   * Is asked about a drawing whenever its item has been painted or restyled, and after `canvas.reshade()`. The first
   * plugin to give an answer decides. With none, the drawing shares the draw calls of Pixi's sprites.
   */
  shade?(drawing: Drawing): Shading | undefined;
  /** Runs before each render, after the painters' updates. */
  update?(): void;
  destroy?(): void;
}

export type CanvasPluginClass<Plugin extends CanvasPlugin = CanvasPlugin> = new (canvas: Canvas) => Plugin;

export interface CanvasOptions {
  readonly use: readonly ViewExtra[];
  readonly createView?: (node: SceneNode) => Container | undefined;
}

/** The project's `default_texture_filter` counts differently from a node's. These are its values that mean nearest. */
const NEAREST_DEFAULTS = [0, 3];

/** Keeps the containers of one view in step with its scenes. */
export class Canvas {
  readonly view: Container;
  readonly options: CanvasOptions;
  readonly order: DrawOrder;
  readonly screen: Screen = new Screen();
  /** What the nodes at the top inherit. */
  readonly style: Style = new Style();
  readonly root: SceneItems;
  /** The seconds that the view has been advanced by. */
  time = 0;
  readonly #plugins: CanvasPlugin[] = [];
  /** The items that have changes pending. The array is reused, so it may be longer than the count. */
  readonly #queue: (CanvasItem | undefined)[] = [];
  #queueCount = 0;

  constructor(view: Container, scene: Scene, options: CanvasOptions) {
    this.view = view;
    this.options = options;
    this.order = new DrawOrder(view);
    this.style.filter = NEAREST_DEFAULTS.includes(scene.asset.textureFilter) ? NEAREST : LINEAR;
    this.root = new SceneItems(this, scene);
  }

  /** The view's one plugin of that class, which is made when it is first asked for. */
  plugin<Plugin extends CanvasPlugin>(Class: CanvasPluginClass<Plugin>): Plugin {
    const known = this.#plugins.find((plugin): plugin is Plugin => plugin instanceof Class);
    if (known) return known;
    const plugin = new Class(this);
    this.#plugins.push(plugin);
    if (plugin.shade) this.reshade();
    return plugin;
  }

  /** Calls a function for every item, parts included, in tree order. */
  forEachItem(visit: (item: CanvasItem) => void, from = this.root?.root): void {
    if (!from) return;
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
  }

  /** Passes on what has changed in the scenes. Before a render, the painters and plugins are updated too. */
  sync(willRender: boolean): void {
    this.root.findChanges();
    this.#flush();
    if (willRender) {
      this.root.updatePainters();
      this.#flush();
      for (let i = 0; i < this.#plugins.length; i++) this.#plugins[i].update?.();
      this.#flush();
    }
    this.root.skin();
    this.order.arrange(this.root.root);
  }

  destroy(): void {
    this.root.destroy();
    for (const plugin of this.#plugins.splice(0)) plugin.destroy?.();
  }

  /** What a painter asks for while this runs is done at the next call, so a repaint cannot go on for ever. */
  #flush(): void {
    const queue = this.#queue;
    const count = this.#queueCount;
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
