import {
  Container,
  type ContainerOptions,
  type DestroyOptions,
  type Point,
  type PointData,
  type Renderer,
  Ticker,
} from 'pixi.js';
import { fail } from '../base/errors.ts';
import { basicBehaviours } from '../behaviours/basic.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Asset } from '../scene/asset.ts';
import type { Scene } from '../scene/scene.ts';
import { Canvas } from './canvas.ts';
import { mediaOf } from './media.ts';
import { sceneExtras, type ViewExtra } from './view-extra.ts';

export interface SceneViewOptions<Shown extends Scene = Scene> extends ContainerOptions {
  /** What to show a new copy of, as `Assets.load('hero.anim.json')` gives it. */
  asset?: Asset & { instantiate(): Shown };
  /** A copy that the game has made, instead of `asset`. The view advances it, but leaves disposing of it to the game. */
  scene?: Shown;
  /** Extras for the scene, besides `behaviours2d` and those that its asset has loaded. They may have painters. */
  use?: readonly ViewExtra[];
  /**
   * Makes the view stand for the game's window. It then looks through the scene's Camera2D, and fills the canvas as the
   * project's stretch settings say.
   */
  camera?: boolean;
  /** Whether a window is filled with the project's clear colour. By default it is, unless the renderer has a `background`. */
  clearColor?: boolean;
  /** Whether the ticker advances it. The default is true. */
  autoUpdate?: boolean;
  /** The default is `Ticker.shared`. */
  ticker?: Ticker;
  /** Is asked once about each node. What it returns is shown instead, and moves, fades and hides as the node does. */
  createView?: (node: SceneNode) => Container | undefined;
}

function checked(asset: unknown): Asset {
  // Importing the class to test for it would bring the code for every kind of asset into the game's bundle.
  if (typeof Object(asset).instantiate === 'function') return asset as Asset;
  return fail(`A SceneView needs an \`asset\` or a \`scene\`. ${adviceOn(asset)}`);
}

function adviceOn(given: unknown): string {
  if (given === undefined) return 'Write new SceneView({ asset }).';
  if (given instanceof Promise) return 'This is a promise: await it.';
  if (typeof given === 'string') return 'This is text: give it what Assets.load(url) resolves to.';
  if (Object(given).format === 'animtree')
    return "This is plain JSON. Import 'animtree/pixi' before Assets.load, or use loadMedia(parseAsset(json)).";
  return 'Load the JSON that `animtree convert` writes, or import the scene through animtree/vite.';
}

/**
 * Shows one copy of a scene, and plays its sounds.
 *
 *     const hero = new SceneView({ asset: await Assets.load('hero.anim.json') });
 *     app.stage.addChild(hero);
 *     hero.scene.tree().playback().travel('Run');
 */
export class SceneView<Shown extends Scene = Scene> extends Container {
  readonly scene: Shown;
  readonly #ownsScene: boolean;
  readonly #canvas: Canvas;
  readonly #ticker: Ticker;
  #autoUpdate = false;

  constructor(viewOptions: SceneViewOptions<Shown>) {
    const {
      asset,
      scene,
      use = [],
      camera,
      clearColor,
      autoUpdate = true,
      ticker,
      createView,
      ...options
    } = viewOptions;
    const media = mediaOf(checked(scene?.asset ?? asset));
    const extras = sceneExtras([...basicBehaviours, ...media.features, ...use], camera);
    const shown = scene ?? checked(asset).instantiate({ use: extras });
    super(options);
    shown.use(...extras);
    this.scene = shown as Shown;
    this.#ownsScene = !scene;
    this.#canvas = new Canvas(this, shown, { use, camera, clearColor, createView });
    this.#ticker = ticker ?? Ticker.shared;
    this.autoUpdate = autoUpdate;
    // The game may set a property after the update, and that should show in the same frame.
    this.onRender ??= this.sync;
    this.#canvas.sync(false);
  }

  /** Whether the ticker advances it. If not, call `update`. */
  get autoUpdate(): boolean {
    return this.#autoUpdate;
  }

  set autoUpdate(autoUpdate: boolean) {
    if (autoUpdate === this.#autoUpdate || (autoUpdate && this.destroyed)) return;
    this.#autoUpdate = autoUpdate;
    this.#ticker[autoUpdate ? 'add' : 'remove'](this.#tick, this);
  }

  /** Advances the scene by so many seconds, and shows the result. */
  update(delta: number): void {
    if (this.destroyed) return;
    this.scene.advance(delta);
    this.#canvas.time += delta * this.scene.timeScale;
    if (!this.destroyed) this.#canvas.sync(false);
  }

  /** Brings the containers up to date with the scene. Rendering does this too. */
  sync(renderer?: Renderer): void {
    if (renderer && this.#canvas.usesScreen && !this.destroyed) {
      this.#canvas.screen.measure(this, renderer);
      this.#canvas.window?.follow(renderer);
    }
    this.#canvas.sync(true);
  }

  /** Gives a window that much room, in place of the whole canvas. */
  resize(width: number, height: number): void {
    const window = this.#canvas.window ?? fail('Only a view with `camera: true` can be resized.');
    if (!(width >= 1 && height >= 1 && width * height < Infinity))
      fail(`${width} by ${height} is no size for a window.`);
    window.isFixed = true;
    window.fit(width, height);
  }

  /** Takes a point of the canvas, such as a pointer event's `global`, to the scene's global space. */
  screenToScene(point: PointData, out?: Point): Point {
    return this.#sceneSpace().toLocal(point, undefined, out);
  }

  /** Takes a global position of the scene to the canvas. */
  sceneToScreen(point: PointData, out?: Point): Point {
    return this.#sceneSpace().toGlobal(point, out);
  }

  /**
   * The container that follows a node: put a sword in it, or give it a filter. The view sets its transform, tint, alpha,
   * visibility and `zIndex`. It does not hold the containers of the node's children, and is destroyed when the node is freed.
   */
  getContainer(nodeOrPath: SceneNode | string): Container {
    if (this.destroyed) fail('The view has been destroyed.');
    this.#canvas.sync(false);
    const { instance, data, isFreed } = typeof nodeOrPath === 'string' ? this.scene.node(nodeOrPath) : nodeOrPath;
    const items = isFreed ? undefined : this.#canvas.itemsOf(instance);
    const container = (items ?? fail(`"${data.path}" is not in this view's tree.`)).item(data).holder();
    this.#canvas.sync(false);
    return container;
  }

  /** Disposes of its own scene, and destroys the nodes' containers with all that is in them. Textures stay with the asset. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.autoUpdate = false;
    this.#canvas.destroy();
    if (this.#ownsScene) this.scene.dispose();
    super.destroy(options);
  }

  #sceneSpace(): Container {
    if (this.destroyed) fail('The view has been destroyed.');
    const { window } = this.#canvas;
    window?.refresh();
    return window?.hostOf(undefined) ?? this;
  }

  #tick({ deltaMS }: Ticker): void {
    this.update(deltaMS / 1000);
  }
}
