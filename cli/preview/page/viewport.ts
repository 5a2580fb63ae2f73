// The page's content policy forbids the code that PixiJS would otherwise generate.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, Container, type Renderer } from 'pixi.js';
import type { Asset, Scene } from '../../../src/index.ts';
import { SceneView } from '../../../src/pixi/index.ts';
import { type Box, boxAround, Camera } from './camera.ts';
import { freshContext, html } from './dom.ts';
import { Figure3D } from './figure-3d.ts';
import { drawShapes, shapesOf } from './shapes-2d.ts';

/** How much of the view the character takes, which leaves it room to move. */
const FITTED_SHARE = 0.7;
const GLIDE_SECONDS = 0.1;

function corners({ x, y, width, height }: Box): number[][] {
  return width + height > 0
    ? [
        [x, y],
        [x + width, y + height],
      ]
    : [];
}

/** Shows one copy of a scene: with PixiJS if it is 2D, and as bones if it is 3D. */
export class Viewport {
  showsShapes = false;
  readonly #element: HTMLElement;
  readonly #camera: Camera;
  readonly #overlay = html('canvas');
  readonly #stage = new Container();
  readonly #figure = new Figure3D();
  #renderer: Renderer | undefined;
  #view: SceneView | undefined;
  #is3D = false;
  /** The box that the camera frames, and the one that it is gliding to. */
  #fitted: Box = boxAround([]);
  #wanted: Box = this.#fitted;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#camera = new Camera(element);
    element.append(this.#overlay);
  }

  get is3D(): boolean {
    return this.#is3D;
  }

  get hint(): string {
    if (this.#is3D) return 'Drag to orbit, Shift-drag to pan, scroll to zoom';
    return this.#renderer ? 'Drag to pan, scroll to zoom' : 'This browser has no WebGL, so only shapes are drawn';
  }

  /** Whether the scene paints nothing, so that only its shapes can show it. */
  get isBlank(): boolean {
    return !this.#is3D && !(this.#renderer && this.#view?.getLocalBounds().width);
  }

  async start(): Promise<void> {
    const options = { backgroundAlpha: 0, antialias: true, resolution: devicePixelRatio, preference: 'webgl' } as const;
    this.#renderer = await autoDetectRenderer(options).catch(() => undefined);
    if (this.#renderer) this.#element.prepend(this.#renderer.canvas);
  }

  /** Replaces what is shown with a new copy of the asset, which the caller advances. */
  show(asset: Asset): Scene {
    const view = new SceneView({ asset, autoUpdate: false });
    this.clear();
    this.#view = view;
    this.#is3D = Figure3D.suits(view.scene);
    this.#camera.onTurn = this.#is3D ? (dx, dy) => this.#figure.turn(dx, dy) : undefined;
    if (!this.#is3D) this.#stage.addChild(view);
    return view.scene;
  }

  clear(): void {
    this.#view?.destroy();
    this.#view = undefined;
  }

  fit(): void {
    this.#fitted = this.#wanted = this.#bounds();
    this.#camera.isMoved = false;
  }

  draw(seconds: number): void {
    const [camera, view, renderer] = [this.#camera, this.#view, this.#renderer];
    const { clientWidth: width, clientHeight: height } = this.#element;
    if (!camera.isMoved) this.#keepInView(1 - Math.exp(-seconds / GLIDE_SECONDS));
    const { origin, zoom } = camera;
    const toScreen = ([x, y]: readonly number[]): [number, number] => [origin[0] + x * zoom, origin[1] + y * zoom];
    const context = freshContext(this.#overlay);
    this.#placeGrid(origin, zoom);
    if (view && this.#is3D) this.#figure.draw(context, view.scene, toScreen, height / zoom);
    else if (view && this.showsShapes) drawShapes(context, shapesOf(view.scene), toScreen);
    if (!renderer) return;
    if (renderer.screen.width !== width || renderer.screen.height !== height) renderer.resize(width, height);
    this.#stage.position.set(...origin);
    this.#stage.scale.set(zoom);
    renderer.render(this.#stage);
  }

  #bounds(): Box {
    const view = this.#view;
    if (!view) return boxAround([]);
    if (this.#is3D) return this.#figure.bounds(view.scene);
    view.sync();
    const { x, y, width, height } = this.isBlank
      ? boxAround(shapesOf(view.scene).flatMap(({ points }) => points))
      : view.getLocalBounds();
    return { x, y, width, height };
  }

  /** Until the user takes the camera, it draws back whenever the character would leave the view. */
  #keepInView(pull: number): void {
    const camera = this.#camera;
    const size = [this.#element.clientWidth, this.#element.clientHeight];
    const now = corners(this.#bounds());
    const isOutside = (point: number[]): boolean =>
      point.some((value, axis) => Math.abs(value - (axis ? camera.y : camera.x)) * camera.zoom > size[axis] / 2);
    if (corners(this.#fitted).length === 0) this.fit();
    camera.fit(this.#wanted, FITTED_SHARE);
    if (now.some(isOutside)) this.#wanted = boxAround([...corners(this.#wanted), ...now]);
    const glide = (side: keyof Box): number => this.#fitted[side] + (this.#wanted[side] - this.#fitted[side]) * pull;
    this.#fitted = { x: glide('x'), y: glide('y'), width: glide('width'), height: glide('height') };
    camera.fit(this.#fitted, FITTED_SHARE);
  }

  #placeGrid([x, y]: [number, number], zoom: number): void {
    const { style, classList } = this.#element;
    const cell = zoom * 2 ** Math.round(Math.log2(48 / zoom));
    classList.toggle('flat', !this.#is3D);
    for (const [name, pixels] of Object.entries({ x, y, cell })) style.setProperty(`--${name}`, `${pixels}px`);
  }
}
