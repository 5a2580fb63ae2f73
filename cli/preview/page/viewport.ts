// The page's content policy forbids the code that PixiJS would otherwise generate.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, Container, type Renderer } from 'pixi.js';
import { projectSize } from '../../../src/behaviours/viewport.ts';
import type { Asset } from '../../../src/index.ts';
import { SceneView } from '../../../src/pixi/index.ts';
import { type Box, boxAround, PreviewCamera } from './camera.ts';
import { freshContext, html } from './dom.ts';
import type { Meshes3D } from './meshes-3d.ts';
import { OrbitView } from './orbit-view.ts';
import { is3D, isInterface } from './scene-kind.ts';
import { drawShapes, shapesOf } from './shapes-2d.ts';

/** How much of the view the character takes, which leaves it room to move. */
const FITTED_SHARE = 0.7;
const WINDOW_SHARE = 0.96;
const GLIDE_SECONDS = 0.1;
const SIDES = ['x', 'y', 'width', 'height'] as const;

function corners({ x, y, width, height }: Box): number[][] {
  return width + height > 0
    ? [
        [x, y],
        [x + width, y + height],
      ]
    : [];
}

/** What the view paints. The labels and bars of a character, which may lie far off, count only if there is nothing else. */
function paintedBounds(view: SceneView): Box {
  const root = view.scene.node();
  const isBody = ({ label }: Container): boolean => !isInterface(root.getNodeOrNull(label ?? '.')?.data);
  const body = view.children
    .filter((child) => child.visible && isBody(child))
    .flatMap((child) => {
      const { x, y, width, height } = child.getBounds();
      return corners({ x, y, width, height }).map(([left, top]) => view.toLocal({ x: left, y: top }));
    });
  const { x, y, width, height } = view.getLocalBounds();
  return body.length > 0 ? boxAround(body.map((point) => [point.x, point.y])) : { x, y, width, height };
}

function onScreen(view: SceneView, [x, y]: readonly number[]): [number, number] {
  const point = view.sceneToScreen({ x, y });
  return [point.x, point.y];
}

export interface ShowOptions {
  /** The path of the mixer that is being looked at. */
  mixer: string | undefined;
  meshes: Meshes3D | undefined;
  /** Whether a 2D scene is seen as in the game's window, through its camera. */
  inWindow: boolean;
}

/** Shows one copy of a scene: with PixiJS if it is 2D, and as its meshes or its bones if it is 3D. */
export class PreviewPane {
  showsShapes = false;
  readonly #element: HTMLElement;
  readonly #camera: PreviewCamera;
  readonly #overlay = html('canvas');
  readonly #stage = new Container();
  readonly #orbit = new OrbitView();
  #renderer: Renderer | undefined;
  #view: SceneView | undefined;
  #meshes: Meshes3D | undefined;
  #is3D = false;
  /** The game's window, if the scene is seen in that. */
  #window: Box | undefined;
  /** The box that the camera frames, and the one that it is gliding to. */
  #fitted: Box = boxAround([]);
  #wanted: Box = this.#fitted;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#camera = new PreviewCamera(element);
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
    if (this.#is3D) return !this.#meshes;
    return !(this.#renderer && (this.#window || this.#view?.getLocalBounds().width));
  }

  /** Whether the camera is still more than a pixel from where it is going by itself. */
  get isGliding(): boolean {
    const { isMoved, zoom } = this.#camera;
    return !isMoved && SIDES.some((side) => Math.abs(this.#wanted[side] - this.#fitted[side]) * zoom > 1);
  }

  async start(): Promise<void> {
    const options = { backgroundAlpha: 0, antialias: true, resolution: devicePixelRatio, preference: 'webgl' } as const;
    this.#renderer = await autoDetectRenderer(options).catch(() => undefined);
    if (this.#renderer) this.#element.prepend(this.#renderer.canvas);
  }

  /** Replaces what is shown with a new copy of the asset, which the caller advances. The old one lasts until `start` returns. */
  show<Started>(asset: Asset, { mixer, meshes, inWindow }: ShowOptions, start: (view: SceneView) => Started): Started {
    const isSpatial = is3D(asset, mixer);
    const camera = inWindow && !isSpatial;
    const view = new SceneView({ asset, camera, clearColor: true, autoUpdate: false });
    const [width, height] = projectSize(asset.template.settings);
    if (camera) view.resize(width, height);
    const started = start(view);
    this.clear();
    this.#view = view;
    this.#is3D = isSpatial;
    this.#window = camera ? { x: 0, y: 0, width, height } : undefined;
    this.#camera.onTurn = this.#is3D ? (dx, dy) => this.#orbit.turn(dx, dy) : undefined;
    if (this.#is3D) meshes?.show(view.scene);
    else this.#stage.addChild(view);
    this.#meshes = this.#is3D && !meshes?.isEmpty ? meshes : undefined;
    if (this.#meshes) this.#overlay.before(this.#meshes.canvas);
    return started;
  }

  clear(): void {
    this.#view?.destroy();
    this.#meshes?.canvas.remove();
    this.#view = this.#meshes = undefined;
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
    this.#meshes?.draw(this.#orbit, camera, width, height);
    if (view && this.#is3D) this.#orbit.drawFloor(context, toScreen, height / zoom);
    this.#stage.position.set(...origin);
    this.#stage.scale.set(zoom);
    if (renderer && (renderer.screen.width !== width || renderer.screen.height !== height))
      renderer.resize(width, height);
    renderer?.render(this.#stage);
    if (!view || !this.showsShapes) return;
    if (this.#is3D) this.#orbit.drawBones(context, view.scene, toScreen);
    else drawShapes(context, shapesOf(view.scene), (point) => onScreen(view, point));
  }

  #bounds(): Box {
    const view = this.#view;
    if (!view) return boxAround([]);
    if (this.#window) return this.#window;
    if (this.#is3D) return this.#orbit.bounds(view.scene, this.#meshes?.corners() ?? []);
    view.sync();
    return this.isBlank ? boxAround(shapesOf(view.scene).flatMap(({ points }) => points)) : paintedBounds(view);
  }

  /** Until the user takes the camera, it draws back whenever the character would leave the view. */
  #keepInView(pull: number): void {
    const camera = this.#camera;
    const size = [this.#element.clientWidth, this.#element.clientHeight];
    const share = this.#window ? WINDOW_SHARE : FITTED_SHARE;
    const now = corners(this.#bounds());
    const isOutside = (point: number[]): boolean =>
      point.some((value, axis) => Math.abs(value - (axis ? camera.y : camera.x)) * camera.zoom > size[axis] / 2);
    if (corners(this.#fitted).length === 0) this.fit();
    camera.fit(this.#wanted, share);
    if (now.some(isOutside)) this.#wanted = boxAround([...corners(this.#wanted), ...now]);
    const glide = (side: keyof Box): number => this.#fitted[side] + (this.#wanted[side] - this.#fitted[side]) * pull;
    this.#fitted = { x: glide('x'), y: glide('y'), width: glide('width'), height: glide('height') };
    camera.fit(this.#fitted, share);
  }

  #placeGrid([x, y]: [number, number], zoom: number): void {
    const { style, classList } = this.#element;
    const cell = zoom * 2 ** Math.round(Math.log2(48 / zoom));
    classList.toggle('flat', !this.#is3D && !this.#window);
    for (const [name, pixels] of Object.entries({ x, y, cell })) style.setProperty(`--${name}`, `${pixels}px`);
  }
}
